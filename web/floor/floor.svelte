<script lang="ts">
  import Palette from '@lucide/svelte/icons/palette';
  import { MediaQuery } from 'svelte/reactivity';
  import { gatherRobots } from '../../workers/floor/robots.ts';
  import { useApp } from '../app/app.svelte.ts';
  import { live } from '../app/live.svelte.ts';
  import { href } from '../app/router.svelte.ts';
  import { useFleet } from '../sessions/fleet.svelte.ts';
  import QueueBar from '../sessions/queue-bar.svelte';
  import Command from '../ui/command.svelte';
  import '../styles/stage-page.css';
  import { isShortcut } from '../ui/is-shortcut.ts';
  import ViewSwitch from '../ui/view-switch.svelte';
  import Building from './building.svelte';
  import { readLook, type Look } from './look.ts';
  import LookPanel from './look-panel.svelte';

  const { router, database } = useApp();
  const fleet = useFleet();
  const dark = new MediaQuery('(prefers-color-scheme: dark)');
  const lookKey = 'wheelhouse.look';

  const isDeck = $derived(router.parts[0] === 'deck');
  const openId = $derived(router.parts[isDeck ? 1 : 0] || undefined);
  const addressOf = (deck: boolean, id?: string): string =>
    href('floor', ...(deck ? ['deck'] : []), ...(id ? [id] : []));
  const linkTo = (id: string): string => addressOf(isDeck, id);

  const own = live(async () => ({
    runs: await database.runs.where({ state: 'running' }).toArray(),
    projects: await database.projects.toArray(),
  }));
  const robots = $derived(
    fleet.isRead &&
      own.current &&
      gatherRobots({ sessions: fleet.sessions, stateOf: fleet.stateOf, ...own.current }, fleet.now),
  );

  let look = $state.raw(readLook(localStorage.getItem(lookKey)));
  let isChoosing = $state(false);
  const isNight = $derived(look.theme === 'System' ? dark.current : look.theme === 'Dark');
  let switcher: HTMLElement;

  function keep(chosen: Look): void {
    look = chosen;
    localStorage.setItem(lookKey, JSON.stringify(chosen));
  }

  let previousKey = '';
  function onkeydown(event: KeyboardEvent): void {
    const before = previousKey;
    previousKey = event.key?.toLowerCase();
    if (!isShortcut(event)) return;
    if (previousKey === 'l' && before !== 'g' && !isDeck) isChoosing = true;
    else if (event.key === 'Escape' && openId) router.go(addressOf(isDeck));
    else if (event.key === 'Tab' && !event.shiftKey && (event.target as Element).matches('body, .viewport')) {
      router.go(addressOf(!isDeck, openId));
      // After there and back, Tab moves the focus again, so it is no trap.
      if (before === 'tab') switcher.querySelector<HTMLElement>('a:not([aria-current])')?.focus();
    } else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

<div class={['floor stage-page', { open: openId }]}>
  <header>
    <h1>Floor</h1>
    <div class="summary"><QueueBar {openId} {linkTo} /></div>
    <div bind:this={switcher}>
      <ViewSwitch
        views={[
          { title: 'Floor', href: addressOf(false, openId), isCurrent: !isDeck },
          { title: 'Deck', href: addressOf(true, openId), isCurrent: isDeck },
        ]}
      />
    </div>
    <button class="button" aria-keyshortcuts="L" disabled={isDeck} onclick={() => (isChoosing = true)}>
      <Palette />Look
    </button>
  </header>
  <div class={['view', { deck: isDeck }]}>
    {#if isDeck}
      {#await import('../sessions/deck.svelte') then { default: Deck }}<Deck {openId} {linkTo} />{/await}
    {:else if robots}
      <Building {robots} {look} {isNight} now={fleet.now} {openId} />
      {#if robots.every(({ state }) => state === 'let-go')}
        <div class="remark panel padded stack tight">
          <strong>Nobody is on the floor</strong>
          <p class="muted">
            Start Claude Code, Codex, Gemini CLI or OpenCode in any terminal, and its session walks in as a robot.
          </p>
          <Command text="claude" />
        </div>
      {/if}
    {/if}
  </div>
  {#if openId}
    <aside aria-label="Open session">
      {#await import('../sessions/session-panel.svelte') then { default: SessionPanel }}
        <SessionPanel id={openId} onclose={() => router.go(addressOf(isDeck))} />
      {/await}
    </aside>
  {/if}
</div>
{#if isChoosing}<LookPanel {look} onchange={keep} onclose={() => (isChoosing = false)} />{/if}

<style>
  h1 {
    margin-right: 0.5rem;
  }
  .deck {
    padding: 1rem;
    overflow: auto;
  }
  .remark {
    box-shadow: var(--shadow-floating);
  }
  aside {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    width: clamp(26rem, 36vw, 42rem);
    border-left: 1px solid var(--line);
  }
  @media (width < 1100px) {
    .open .view {
      display: none;
    }
    aside {
      grid-column: 1 / -1;
      width: auto;
      border: 0;
    }
  }
  @media (width < 760px) {
    .open header {
      display: none;
    }
    aside {
      grid-row: 1 / -1;
    }
  }
</style>
