// A board's cards, kept up to date. One card's change does not reread thousands.
/* eslint-disable svelte/prefer-svelte-reactivity -- its plain maps are replaced, never changed */
import { SvelteMap } from 'svelte/reactivity';
import { byRank } from '../../workers/board/layout.ts';
import { columnOf, placeOf } from '../../workers/cards/columns.ts';
import type { Column } from '../../workers/ports/board-terms.ts';
import type { Mission } from '../../workers/store/mission-rows.ts';
import type { Card, Project } from '../../workers/store/rows.ts';
import type { App } from '../app/app.svelte.ts';
import { followTable } from '../app/follow-table.ts';
import { live, type Live } from '../app/live.svelte.ts';

/** A move that the store does not show yet. */
interface Early {
  card: Card;
  /** Undefined once the engine has answered. */
  column?: Column;
  /** The row that was on show when the engine answered. */
  over?: Card;
}

export class BoardCards {
  readonly #app: App;
  #stored = $state.raw<Map<string, Card>>();
  readonly #early = new SvelteMap<string, Early>();
  readonly #missions: Live<Mission[]>;
  readonly #missionsById = $derived.by(() => new Map(this.#missions.current?.map((each) => [each.id, each])));

  /** In order already, so that the frame of a drop has next to nothing to sort. */
  readonly #ranked = $derived([...(this.#stored?.values() ?? [])].sort(byRank));

  readonly isRead = $derived.by(() => Boolean(this.#stored && this.#missions.current));
  readonly all = $derived.by(() => {
    // A plain copy, since a reactive map tracks every key that is asked for.
    const early = new Map(this.#early);
    return early.size ? this.#ranked.map((card) => early.get(card.id)?.card ?? card) : this.#ranked;
  });
  readonly byId = $derived(new Map(this.all.map((card) => [card.id, card])));
  readonly columnFor = $derived.by(() => {
    const [early, missions] = [new Map(this.#early), this.#missionsById];
    return (card: Card): Column => early.get(card.id)?.column ?? columnOf(card, missions.get(card.missionId ?? ''));
  });

  constructor(app: App, project: () => Project) {
    this.#app = app;
    const { cards, missions } = app.database;
    const projectId = project().id;
    this.#missions = live(async () => {
      const open = ['running', 'blocked', 'awaiting-you'].map((state) => missions.where({ state }).toArray());
      return (await Promise.all(open)).flat().filter((mission) => mission.projectId === projectId);
    });

    const onRows = (rows: ReadonlyMap<string, Card>): void => {
      for (const [id, { column, over }] of this.#early) if (!column && rows.get(id) !== over) this.#early.delete(id);
      this.#stored = new Map(rows);
    };
    $effect(() => followTable(cards, onRows, { projectId }));
  }

  missionOf(card: Card): Mission | undefined {
    return this.#missionsById.get(card.missionId ?? '');
  }

  /** Shows the move at once. One that is refused goes back, with the reason. */
  async move(card: Card, column: Column, rank: number | undefined): Promise<void> {
    const place = { ...placeOf(card), ...(rank !== undefined && { rank }) };
    const early = { card: { ...card, place }, column };
    this.#early.set(card.id, early);
    await this.#app.act('board.change', { cardId: card.id, column, rank });
    const stored = await this.#app.database.cards.get(card.id);
    if (this.#early.get(card.id) !== early) return;
    if (stored) this.#early.set(card.id, { card: stored, over: this.#stored?.get(card.id) });
    else this.#early.delete(card.id);
  }
}
