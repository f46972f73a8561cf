<script lang="ts">
  import type { Finding } from '../../workers/store/mission-rows.ts';
  import { count } from '../../workers/text/words.ts';
  import { useApp } from '../app/app.svelte.ts';
  import { Fetched } from '../app/fetched.svelte.ts';
  import Button from '../ui/button.svelte';
  import Loaded from '../ui/loaded.svelte';
  import Section from '../ui/section.svelte';
  import type { Comments } from './comments.svelte.ts';
  import CommentsDialog from './comments-dialog.svelte';
  import DiffFiles from './diff-files.svelte';

  interface Props {
    projectId: string;
    base: string;
    head: string;
    findings: Finding[];
    /** Without it, the diff is only read. */
    comments?: Comments;
  }
  /** The range is read once: key the view by it. */
  const { projectId, base, head, findings, comments }: Props = $props();
  const { worker } = useApp();
  const diff = new Fetched(() => worker.call('repo.diff', { projectId, base, head, long: true }));
  let isSending = $state(false);

  function gather(): void {
    comments?.open(null, null);
    isSending = true;
  }
</script>

<Section title="Changes" hint={comments && 'To comment, press a line’s number, or use ↑ ↓ and Enter in a file.'}>
  {#snippet aside()}{#if comments}<Button look="quiet" onclick={gather}>Ask for changes…</Button>{/if}{/snippet}
  <Loaded from={diff} waiting="Reading the diff…">
    {#snippet children({ patch, cut })}
      <DiffFiles {patch} {cut} {findings} {comments} />
    {/snippet}
  </Loaded>
  {#if comments?.written.length}
    <div class="unsent panel line">
      <strong>{count(comments.written.length, 'comment')} not sent</strong>
      <Button onclick={gather}>Read and send…</Button>
    </div>
  {/if}
</Section>
{#if comments && isSending}<CommentsDialog {comments} onclose={() => (isSending = false)} />{/if}

<style>
  .unsent {
    position: sticky;
    z-index: 2;
    bottom: calc(var(--dock) + var(--decision-bar, 0px) + 0.75rem);
    justify-self: center;
    gap: 1rem;
    padding: 0.375rem 0.375rem 0.375rem 1rem;
    border-color: var(--brass-line);
    box-shadow: var(--shadow-floating);
  }
</style>
