import type { Attachment } from 'svelte/attachments';

const listeners = new WeakMap<Element, (isNear: boolean) => void>();

// One for all: each observer costs the browser time in every frame of a scroll.
const observer = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => listeners.get(target)?.(isIntersecting)),
  { rootMargin: '1200px' },
);

/** Tells when the element comes near the window, and when it leaves. */
export const watchDistance =
  (tell: (isNear: boolean) => void): Attachment =>
  (element) => {
    listeners.set(element, tell);
    observer.observe(element);
    // The observer answers a frame later, and lines in view must not blink when a comment splits their block.
    const { top, bottom } = element.getBoundingClientRect();
    if (bottom > top && bottom > 0 && top < innerHeight) tell(true);
    return () => {
      observer.unobserve(element);
      tell(false);
    };
  };
