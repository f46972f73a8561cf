<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { count } from '../../workers/text/words.ts';
  import { useApp } from '../app/app.svelte.ts';
  import { href } from '../app/router.svelte.ts';
  import { isShortcut } from '../ui/is-shortcut.ts';
  import '../styles/stage-page.css';
  import Button from '../ui/button.svelte';
  import ProblemNote from '../ui/problem-note.svelte';
  import ViewSwitch from '../ui/view-switch.svelte';
  import { countedKinds, kindNames, pluralOf, search, type Kind, type PlacedDot } from './dot.ts';
  import DotFacts from './dot-facts.svelte';
  import DotList from './dot-list.svelte';
  import { followChart } from './follow-chart.svelte.ts';
  import ChartMap from './map.svelte';
  import Mark from './mark.svelte';
  import { kindColours } from './marks.ts';
  import { linkedTo } from './scene.ts';

  const { router } = useApp();
  const chart = followChart();
  const atlas = $derived(chart.atlas);
  const isList = $derived(router.parts[0] === 'list');
  /** A dot's id, or a kind's name. */
  const openId = $derived(router.parts[1] || undefined);
  const addressOf = (list: boolean, id?: string): string => href('brain', list ? 'list' : 'map', ...(id ? [id] : []));
  const linkTo = (id?: string): string => addressOf(isList, id);

  const byKind = (dots: PlacedDot[]): [Kind, PlacedDot[]][] =>
    countedKinds
      .map((kind): [Kind, PlacedDot[]] => [kind, dots.filter((dot) => dot.kind === kind)])
      .filter(([, some]) => some.length);

  let query = $state('');
  let pointed = $state.raw<PlacedDot>();
  let field: HTMLElement;
  let heading = $state<HTMLElement>();
  const kinds = $derived(byKind(atlas?.dots ?? []));
  const open = $derived(atlas?.byId.get(openId ?? ''));
  const openKind = $derived(countedKinds.find((kind) => kind === openId));
  const found = $derived(atlas && query.trim() ? search(atlas.ranked, query.trim()) : undefined);
  const listed = $derived(found ?? (openKind && atlas?.dots.filter(({ kind }) => kind === openKind)));
  const linked = $derived(atlas && open ? linkedTo(atlas, open) : []);
  const lit = $derived(listed ?? (open && [open, ...linked]));
  const litIds = $derived(lit && new Set(lit.map(({ id }) => id)));
  const title = $derived(
    found
      ? count(found.length, 'match', 'matches')
      : (open?.name ?? (openKind ? pluralOf(openKind) : 'Not on the map')),
  );

  $effect(() => {
    void openId;
    [query, pointed] = ['', undefined];
  });
  // The row that was followed may be gone, and a screen reader should hear what has opened.
  $effect(() => void (openId && document.activeElement !== field && heading?.focus()));

  function close(): void {
    if (query) query = '';
    else router.go(linkTo());
  }

  function openFirst(event: SubmitEvent): void {
    event.preventDefault();
    if (!found?.[0]) return;
    field.blur();
    router.go(linkTo(found[0].id));
    query = '';
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.defaultPrevented || !(isShortcut(event) || (event.target === field && event.key === 'Escape'))) return;
    if (event.key === '/') field.focus();
    else if (event.key !== 'Escape') return;
    else if (query) query = '';
    else if (event.target === field) field.blur();
    else if (window.navigation?.canGoBack) history.back();
    else router.replace(linkTo());
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

<div class={['brain stage-page', { open: openId || found, list: isList }]}>
  <header>
    <h1>Brain</h1>
    <nav class="counts summary" aria-label="Counts">
      {#each kinds as [kind, dots] (kind)}
        <a
          class="button quiet"
          href={linkTo(kind)}
          aria-current={kind === openKind || undefined}
          onclick={() => (query = '')}
        >
          <Mark shape={kind === 'file' ? 'file' : 'good'} colour={kindColours[kind]} />{count(dots.length, kind)}
        </a>
      {/each}
    </nav>
    <form role="search" onsubmit={openFirst}>
      <input
        type="search"
        aria-label="Search the Brain"
        aria-keyshortcuts="/"
        placeholder="Search"
        maxlength="200"
        bind:this={field}
        bind:value={query}
      />
    </form>
    <ViewSwitch
      views={[
        { title: 'Map', href: addressOf(false, openId), isCurrent: !isList },
        { title: 'List', href: addressOf(true, openId), isCurrent: isList },
      ]}
    />
  </header>

  <div class="view">
    {#if atlas && isList}
      <div class="lists stack loose">
        {#each kinds as [kind, dots] (kind)}
          <section class="stack" aria-label={pluralOf(kind)}>
            <h2>{pluralOf(kind)} <span class="muted">{dots.length}</span></h2>
            <div class="panel"><DotList {dots} {linkTo} first={12} /></div>
          </section>
        {/each}
      </div>
    {:else if atlas}
      <p class="unseen">A map is drawn here. The List view holds all that it does.</p>
      <ChartMap
        scene={{ atlas, open: listed ? undefined : open, pointed, lit: litIds }}
        surveyor={chart.surveyor}
        onopen={(dot) => (dot || openId) && router.go(linkTo(dot?.id))}
      />
    {:else}
      <div aria-busy="true"></div>
    {/if}
    {#if chart.problem}
      <div class="remark">
        <ProblemNote problem={chart.problem}>
          <p>Until then, the agents or the services are missing here.</p>
        </ProblemNote>
      </div>
    {:else if atlas && !isList && !atlas.dots.some(({ kind }) => kind === 'project' || kind === 'goal')}
      <p class="remark panel padded">
        Each project and goal becomes an island here, with its runs. <a href={href('projects', 'attach')}>
          Attach a project
        </a>
      </p>
    {/if}
  </div>

  {#if atlas && (openId || found)}
    <aside aria-label="Details">
      <div class="head line">
        <div class="grow" aria-live={found && 'polite'}>
          {#if open && !found}<p class="small muted">{kindNames[open.kind]}</p>{/if}
          <h2 tabindex="-1" bind:this={heading}>{title}</h2>
        </div>
        <Button look="icon" label="Close" onclick={close}><X /></Button>
      </div>
      {#key found ? '' : openId}
        {#if listed}
          <div role="presentation" onclick={({ target }) => (target as Element).closest('a') && (query = '')}>
            <DotList dots={listed} {linkTo} onpoint={(dot) => (pointed = dot)} />
          </div>
        {:else if open}
          <DotFacts dot={open} />
          {#each byKind(linked) as [kind, dots] (kind)}
            <h3 class="small muted">{pluralOf(kind)} · {dots.length}</h3>
            <DotList {dots} {linkTo} first={6} onpoint={(dot) => (pointed = dot)} />
          {/each}
        {:else}
          <p class="padded muted">
            It has been removed, or is no longer recent. <a href={href('ledger')}>The ledger</a> has every run.
          </p>
        {/if}
      {/key}
    </aside>
  {/if}
</div>

<style>
  .brain {
    --magenta: light-dark(#b5508c, #e89ac6);
    --water: light-dark(#eef3f6, #0b131e);
  }
  .counts {
    display: flex;
    overflow-x: auto;
    scrollbar-width: thin;
  }
  .counts a {
    gap: 0.25rem;
    padding: 0 0.5rem;
    outline-offset: -2px;
  }
  .counts [aria-current] {
    background: var(--selected);
    color: var(--text);
  }
  form {
    width: 10rem;
  }
  .view {
    background: var(--water);
  }
  .list .view {
    overflow-y: auto;
    background: none;
  }
  .lists {
    max-width: 56rem;
    margin-inline: auto;
    padding: 1.25rem 1rem;
  }
  aside {
    width: 21rem;
    padding-bottom: 0.5rem;
    overflow-y: auto;
    border-left: 1px solid var(--line);
    background: var(--surface);
  }
  .head {
    align-items: start;
    padding: 0.75rem 0.5rem 0.5rem 1rem;
  }
  aside h2 {
    font-size: 1.125rem;
    letter-spacing: -0.015em;
  }
  h3 {
    padding: 0.75rem 1rem 0.25rem;
    border-top: 1px solid var(--line);
  }
  @media (width < 760px) {
    .brain {
      grid-template-columns: minmax(0, 1fr);
    }
    .brain.open {
      grid-template-rows: auto minmax(0, 2fr) minmax(0, 3fr);
    }
    aside {
      width: auto;
      border-top: 1px solid var(--line);
      border-left: 0;
    }
  }
</style>
