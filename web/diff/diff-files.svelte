<script lang="ts">
  import type { Finding } from '../../workers/store/mission-rows.ts';
  import { count } from '../../workers/text/words.ts';
  import Disclosure from '../ui/disclosure.svelte';
  import Note from '../ui/note.svelte';
  import type { Comments } from './comments.svelte.ts';
  import DiffFile from './diff-file.svelte';
  import LineCounts from './line-counts.svelte';
  import { readDiff } from './read-diff.ts';

  const { patch, cut, findings, comments }: { patch: string; cut: boolean; findings: Finding[]; comments?: Comments } =
    $props();
  const id = $props.id();
  // Every change to a mission's row brings equal findings in a new array, which must not redraw the diff.
  const findingsText = $derived(JSON.stringify(findings));
  const files = $derived(readDiff(patch, JSON.parse(findingsText)));
  const total = (side: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[side], 0);
  // Every file on the page adds to each frame of a scroll, unless the browser may skip the groups that are far away.
  const [manyFiles, filesPerGroup] = [50, 10];
  const remOf = (group: typeof files): number =>
    group.flatMap(({ blocks }) => blocks).reduce((sum, { lines }) => sum + lines.length * 1.25, group.length * 3.125);

  function jumpTo(index: number): void {
    const file = document.getElementById(`${id}-${index}`);
    file?.querySelector('summary')?.focus({ preventScroll: true });
    file?.scrollIntoView();
  }
</script>

{#if cut}<Note tone="warning" label="Warning">
    The change is too large to show whole, so its last files are missing.
  </Note>{/if}
<div class="panel divided">
  <Disclosure open={files.length > 1}>
    {#snippet summary()}
      <strong class="grow">{count(files.length, 'file')} changed</strong>
      <LineCounts added={total('added')} removed={total('removed')} />
    {/snippet}
    <ul>
      {#each files as file, index (index)}
        {const found = $derived(file.blocks.flatMap((block) => block.findings).length)}
        <li>
          <button class="row" onclick={() => jumpTo(index)}>
            <span class="grow clip mono">{file.path}</span>
            {#if found}<span class="tag brass">{count(found, 'finding')}</span>{/if}
            <LineCounts added={file.added} removed={file.removed} />
          </button>
        </li>
      {/each}
    </ul>
  </Disclosure>
</div>
{#each { length: Math.ceil(files.length / filesPerGroup) }, place}
  {const first = place * filesPerGroup}
  {const group = $derived(files.slice(first, first + filesPerGroup))}
  <div
    class={['group stack', { skippable: files.length > manyFiles }]}
    style:contain-intrinsic-height="auto {remOf(group)}rem"
  >
    {#each group as file, index (index)}<DiffFile {file} {comments} id="{id}-{first + index}" />{/each}
  </div>
{/each}

<style>
  .group {
    gap: inherit;
  }
  .skippable {
    content-visibility: auto;
    overflow-clip-margin: 0.5rem;
  }
  ul {
    max-height: 18rem;
    padding-block: 0.25rem;
    overflow-y: auto;
  }
  button {
    min-height: calc(var(--control) - 0.125rem);
    padding-block: 0;
  }
</style>
