<script lang="ts">
  import DiffBlock from './diff-block.svelte';
  import { watchDistance } from './near-window.ts';
  import { partsOf, type Line } from './read-diff.ts';
  import type { Colour } from './syntax.ts';

  interface Props {
    lines: Line[];
    colour: Colour | null;
    /** The line that the keyboard is on, by its number after the change. */
    cursor?: number;
    oncomment?: (line: number) => void;
  }
  const { lines, colour, cursor, oncomment }: Props = $props();
  const longestColoured = 400;
  const signs = { added: '+', removed: '−', same: '', hunk: '' };
  const gutterOf = ({ kind, before, after }: Line): string =>
    `${`${before ?? ''}`.padStart(5)}${`${after ?? ''}`.padStart(6)} ${signs[kind]}`;
  // Only a block near the window holds its parts, and any other only its height, so any length scrolls alike.
  let isNear = $state(false);
  const isDrawn = $derived(isNear || (cursor !== undefined && lines.some(({ after }) => after === cursor)));
  const parts = $derived(isDrawn ? partsOf(lines) : []);
</script>

<div class="block" style:height="{lines.length * 1.25}rem" {@attach watchDistance((near) => (isNear = near))}>
  {#if parts.length > 1}
    {#each parts as part, index (index)}<DiffBlock lines={part} {colour} {cursor} {oncomment} />{/each}
  {:else if isDrawn}
    {#each lines as line, index (index)}
      <div class={['code-line', line.kind, { cursor: line.after === cursor }]}>
        {#if oncomment && line.after !== null}
          {const after = $derived(line.after)}
          <button type="button" tabindex="-1" aria-label="Comment on line {after}" onclick={() => oncomment(after)}
          ></button>
        {/if}
        <span class="gutter">{gutterOf(line)}</span>
        {#if colour && line.kind !== 'hunk' && line.text.length <= longestColoured}
          <!-- eslint-disable-next-line svelte/no-at-html-tags -- the highlighter escapes the text -->
          <span>{@html colour(line.text)}</span>
        {:else}
          <span>{line.text}</span>
        {/if}
      </div>
    {/each}
  {/if}
</div>

<style>
  .block {
    contain: strict;
    line-height: 1.25rem;
  }
  .code-line {
    position: relative;
    display: flex;
    height: 1.25rem;
  }
  span {
    white-space: pre;
  }
  .gutter {
    flex: none;
    width: 14ch;
    color: var(--muted);
    user-select: none;
  }
  button {
    position: absolute;
    inset: 0 auto 0 0;
    width: 14ch;
    outline: none;
  }
  :is(.code-line:hover, .cursor) > button::before {
    position: absolute;
    inset: 1px auto 1px 0.25rem;
    width: 1.125rem;
    border-radius: 4px;
    background: var(--primary);
    color: var(--on-primary);
    line-height: 1.125rem;
    text-align: center;
    content: '+';
  }
  .cursor {
    box-shadow: inset 0 0 0 1px var(--sea);
  }
  .added {
    background: var(--good-soft);
  }
  .removed {
    background: var(--bad-soft);
  }
  .hunk {
    background: var(--sea-soft);
    color: var(--muted);
  }
</style>
