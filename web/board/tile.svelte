<script lang="ts">
  import { isFinished, placeOf } from '../../workers/cards/columns.ts';
  import type { Card } from '../../workers/store/rows.ts';
  import CardFlags from '../studio/card-flags.svelte';
  import { standingOf } from '../ui/standing.ts';
  import Status from '../ui/status.svelte';
  import Avatar from './avatar.svelte';
  import type { BoardCards } from './board-cards.svelte.ts';

  const { card, cards }: { card: Card; cards: BoardCards } = $props();
  const { assignee, blocked, dependsOn, isManual } = $derived(placeOf(card));
  const mission = $derived(cards.missionOf(card));
  const waitsOn = $derived(dependsOn.flatMap((id) => cards.byId.get(id) ?? []).filter((other) => !isFinished(other)));
</script>

<div class={['tile', { blocked }]}>
  <strong class="clamp">{card.title}</strong>
  <div class="marks line small muted">
    <span class="figure">{card.number}</span>
    {#if card.issue}<span class="figure">#{card.issue.number}</span>{/if}
    {#if blocked}<Status tone="bad" label="Blocked: {blocked}" show="shape" />{/if}
    {#if waitsOn.length}
      <Status tone="pending" label="Waits on {waitsOn.map(({ number }) => number).join(', ')}" show="shape" />
    {/if}
    {#if mission}
      {const { tone, label } = $derived(standingOf(mission))}
      <Status {tone} label="Mission: {label}" show="shape" />
    {/if}
    {#if isManual}<CardFlags cardId={card.id} />{/if}
    {#if assignee}<span class="who line"><span class="clip">{assignee}</span><Avatar name={assignee} /></span>{/if}
  </div>
</div>

<style>
  .tile {
    --avatar: 1.125rem;

    display: flex;
    flex-direction: column;
    justify-content: space-between;
    height: 86px;
    padding: 7px 9px 4px;
    contain: size layout;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);

    &:hover {
      border-color: var(--line-strong);
    }
  }
  .tile.blocked {
    border-left: 3px solid var(--bad);
  }
  strong {
    --lines: 3;
    font-size: 13px;
    font-weight: 500;
    line-height: 17px;
    overflow-wrap: anywhere;
  }
  .marks {
    gap: 0.3rem;
    height: 21px;
    overflow-x: clip;
  }
  .who {
    gap: 0.25rem;
    min-width: 0;
    margin-left: auto;
  }
</style>
