<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { tick } from 'svelte';
  import { colouring } from './colouring.svelte.ts';
  import CommentBox from './comment-box.svelte';
  import type { Comments } from './comments.svelte.ts';
  import DiffBlock from './diff-block.svelte';
  import FindingNote from './finding-note.svelte';
  import LineCounts from './line-counts.svelte';
  import { splitAt, tabColumns, type DiffFile } from './read-diff.ts';

  const { file, id, comments }: { file: DiffFile; id: string; comments?: Comments } = $props();
  const colour = colouring(() => file.path);
  let code: HTMLElement;
  let position = $state(-1);
  const numbered = $derived(file.blocks.flatMap(({ lines }) => lines).filter(({ after }) => after !== null));
  const cursor = $derived(numbered[position]);
  const commented = $derived(comments?.all.filter((each) => each.file === file.path).map(({ line }) => line) ?? []);
  const blocks = $derived(commented.length ? splitAt(file.blocks, commented) : file.blocks);

  async function comment(line: number): Promise<void> {
    comments?.open(file.path, line);
    await tick();
    code.querySelector<HTMLElement>(`[data-line="${line}"]`)?.focus();
  }

  function returnTo(line: number | null): void {
    position = numbered.findIndex(({ after }) => after === line);
    code.focus({ preventScroll: true });
  }

  async function onkeydown(event: KeyboardEvent): Promise<void> {
    if (!comments || event.target !== code) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      position = Math.min(Math.max(position + step, 0), numbered.length - 1);
      await tick();
      code.querySelector('.cursor > button')?.scrollIntoView({ block: 'nearest' });
    } else if (event.key === 'Enter' && cursor?.after) {
      event.preventDefault();
      await comment(cursor.after);
    }
  }
</script>

<details class="panel" {id} open>
  <summary class="row" data-row>
    <ChevronRight class="chevron" />
    <span class="grow mono">{file.path}</span>
    {#if file.status !== 'changed'}<span class="tag">{file.status}</span>{/if}
    <LineCounts added={file.added} removed={file.removed} />
  </summary>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (a box that scrolls must be within the keyboard's reach) -->
  <div
    class="code"
    role="group"
    aria-label="Changes to {file.path}"
    tabindex="0"
    bind:this={code}
    {onkeydown}
    onblur={() => (position = -1)}
  >
    <div class="sheet mono" style:--columns={file.columns} style:tab-size={tabColumns}>
      {#each blocks as block, index (index)}
        {const written = $derived(comments?.find(file.path, block.lines.at(-1)?.after))}
        <DiffBlock
          lines={block.lines}
          colour={colour.current}
          cursor={cursor?.after ?? undefined}
          oncomment={comments && comment}
        />
        {#each block.findings as finding, place (place)}
          <div class="finding"><div class="panel"><FindingNote {finding} /></div></div>
        {/each}
        {#if comments && written}
          <div class="finding"><CommentBox comment={written} {comments} onleave={() => returnTo(written.line)} /></div>
        {/if}
      {/each}
    </div>
    {#if !file.blocks.length}
      <p class="row muted">No lines to show: the file is binary or empty, or only its name or mode changed.</p>
    {/if}
  </div>
  {#if comments}<p class="unseen" aria-live="polite">{cursor ? `Line ${cursor.after}: ${cursor.text}` : ''}</p>{/if}
</details>

<style>
  details {
    overflow: clip;
    scroll-margin-top: -3rem;
  }
  summary {
    position: sticky;
    z-index: 1;
    top: 0;
    gap: 0.5rem;
    min-height: 2.375rem;
    padding-block: 0.25rem;
    box-shadow: 0 1px 0 var(--line);
  }
  summary,
  summary:hover {
    background: var(--sunken);
  }
  .code {
    container-type: inline-size;
    overflow-x: auto;
    outline-offset: -2px;
  }
  .sheet {
    min-width: calc(var(--columns) * 1ch + 16ch);
  }
  .finding {
    position: sticky;
    left: 0;
    width: 100cqw;
    padding: 0.5rem 0.75rem;
    border-block: 1px solid var(--line);
    background: var(--sunken);
    font: var(--text-body) / 1.5 var(--sans);
  }
</style>
