<script lang="ts">
  import { tick } from 'svelte';
  import { columnTitles } from '../../workers/cards/columns.ts';
  import type { Column } from '../../workers/ports/board-terms.ts';
  import type { Card } from '../../workers/store/rows.ts';
  import { href } from '../app/router.svelte.ts';
  import type { BoardCards } from './board-cards.svelte.ts';
  import { cardPitch, type Drag } from './drag.svelte.ts';
  import Tile from './tile.svelte';

  interface Props {
    column: Column;
    shown: Card[];
    cards: BoardCards;
    drag: Drag;
    onkey: (event: KeyboardEvent, card: Card) => void;
  }
  const { column, shown, cards, drag, onkey }: Props = $props();
  const spare = 2;
  let list: HTMLElement;
  let height = $state(0);
  let topmost = $state(0);
  const first = $derived(Math.max(0, Math.min(topmost, shown.length) - spare));
  const inView = $derived(shown.slice(first, first + Math.ceil(height / cardPitch) + 2 * spare + 1));
  const gap = $derived(drag.target?.column === column ? Math.min(drag.target.gap, shown.length) : null);

  const onscroll = (): unknown => (topmost = Math.floor(list.scrollTop / cardPitch));

  export async function focus(cardId: string): Promise<void> {
    const top = shown.findIndex(({ id }) => id === cardId) * cardPitch;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + cardPitch - height));
    onscroll();
    await tick();
    list.querySelector<HTMLElement>(`[data-card="${cardId}"]`)?.focus();
  }
</script>

<section class={{ waits: column === 'needs-approval' && shown.length }} aria-label={columnTitles[column]}>
  <h2 class="line small">
    <span class="clip">{columnTitles[column]}</span><span class="muted figure">{shown.length}</span>
  </h2>
  <div class="list" data-column={column} bind:this={list} bind:clientHeight={height} {onscroll}>
    <ul style:height="{shown.length * cardPitch}px">
      {#each inView as card, index (card.id)}
        <li
          class={{ held: drag.held?.card.id === card.id }}
          style:top="{(first + index) * cardPitch}px"
          aria-posinset={first + index + 1}
          aria-setsize={shown.length}
        >
          <a
            href={href('projects', card.projectId ?? '', 'board', String(card.number))}
            draggable="false"
            data-row
            data-card={card.id}
            onpointerdown={(event) => drag.press(event, card)}
            onkeydown={(event) => onkey(event, card)}
          >
            <Tile {card} {cards} />
          </a>
        </li>
      {/each}
    </ul>
    {#if gap !== null}<div class="gap" style:translate="0 {gap * cardPitch}px"></div>{/if}
  </div>
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    contain: strict;
    border-radius: var(--radius-large);
    background: var(--frame);
    scroll-snap-align: start;
  }
  .waits {
    background: var(--brass-soft);
  }
  h2 {
    padding: 0.625rem 0.75rem 0.375rem;
  }
  .muted {
    font-weight: 450;
  }
  .list {
    position: relative;
    /* An opaque list halves the browser's work in each frame of a drag. */
    background: inherit;
    overflow-y: auto;
    overflow-anchor: none;
    scrollbar-width: thin;
    will-change: scroll-position;
  }
  li,
  .gap {
    position: absolute;
    inset-inline: 6px;
  }
  li {
    padding-block: 3px;
  }
  .held {
    opacity: 0.35;
  }
  a {
    display: block;
    border-radius: var(--radius);
    outline-offset: 0;
  }
  .gap {
    top: 0;
    height: 2px;
    background: var(--sea);
    will-change: translate;
  }
</style>
