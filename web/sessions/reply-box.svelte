<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import type { Session } from '../../workers/ports/live-sessions.ts';
  import { nameOf } from '../../workers/sessions/names.ts';
  import { useApp } from '../app/app.svelte.ts';
  import { KeptText } from '../app/kept-text.svelte.ts';
  import Button from '../ui/button.svelte';
  import { isPlainEnter } from '../ui/is-plain-enter.ts';
  import LiveOutput from '../ui/live-output.svelte';
  import ProblemNote from '../ui/problem-note.svelte';
  import { hasEnded } from './has-ended.ts';
  import type { Replies } from './replies.svelte.ts';

  /** Key the box by the session's id. */
  const { session, replies }: { session: Session; replies: Replies } = $props();
  const app = useApp();
  const id = untrack(() => session.id);
  const draft = new KeptText(`reply-${id}`);
  // Once the conversation holds the answer, the stream would only repeat it. One that failed to start stays.
  const isAnswered = $derived(session.turn === 'finished' && session.lastActivityAt > replies.sentAt);

  async function send(): Promise<void> {
    const text = draft.value;
    if (!text.trim() || !(await replies.send(text))) return;
    // What was typed while it was on its way stays.
    if (draft.value.startsWith(text)) draft.value = draft.value.slice(text.length);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (event.key === 'Escape' && !event.isComposing) event.currentTarget.blur();
    else if (isPlainEnter(event)) void send();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** `body:has()` would do, but the browser would then search the whole page at every change to it. */
  function markPage(): () => void {
    document.body.classList.add('replying');
    return () => void document.body.classList.remove('replying');
  }
</script>

{#if replies.outputKey && !isAnswered}
  <div class="answer panel divided">
    <div class="line small muted">
      <span class="grow">Resumed. Its answer, as it is written:</span>
      <Button look="icon" label="Hide the answer" onclick={() => (replies.outputKey = null)}><X /></Button>
    </div>
    <LiveOutput outputKey={replies.outputKey} running={false} />
  </div>
{/if}
{#if replies.problem}
  <div role="alert">
    <ProblemNote problem={replies.problem}><div><Button onclick={replies.go}>Go to session</Button></div></ProblemNote>
  </div>
{/if}
<div class="box" data-key="1" {@attach markPage}>
  <textarea
    rows="1"
    aria-label="Reply"
    aria-keyshortcuts="1"
    placeholder="Reply to {nameOf(id)}{hasEnded(session, app.now) ? ', which resumes the session' : ''}"
    bind:value={draft.value}
    {onkeydown}></textarea>
  {#if !draft.value}<kbd class="wide-only" aria-hidden="true">1</kbd>{/if}
  <Button look="icon" label="Send" disabled={!draft.value.trim() || replies.isSending} onclick={send}>
    <ArrowUp />
  </Button>
</div>

<style>
  .answer .line {
    padding-left: 1rem;
  }
  .answer :global(pre) {
    max-height: 20dvh;
  }
  .box {
    position: relative;
  }
  textarea {
    max-height: 30dvh;
    padding: calc((var(--control) - 0.875rem) / 2) 4.25rem calc((var(--control) - 0.875rem) / 2) 0.75rem;
    border-radius: var(--radius-large);
    resize: none;
  }
  kbd {
    position: absolute;
    inset: auto 2.5rem 0.6875rem auto;
  }
  .box > :global(button) {
    position: absolute;
    inset: auto 0.3rem 0.3rem auto;
  }
</style>
