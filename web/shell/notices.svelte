<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { useApp } from '../app/app.svelte.ts';
  import Button from '../ui/button.svelte';
  import Command from '../ui/command.svelte';
  import Dialog from '../ui/dialog.svelte';
  import Status from '../ui/status.svelte';

  const { notices } = useApp();
  const answer = (yes: boolean): void => notices.question?.answer(yes);

  function follow(): void {
    notices.latest?.link?.run?.();
    notices.latest = null;
  }
</script>

<aside aria-label="Notices" aria-live="polite">
  {#if notices.latest}
    {const { message, failed, command, link } = $derived(notices.latest)}
    <div class="panel row">
      <Status tone={failed ? 'bad' : 'good'} label={failed ? 'Problem' : 'Done'} show="shape" />
      <div class="stack tight grow">
        <p>
          {message}
          {#if link?.href}<a href={link.href} onclick={follow}>{link.title}</a>
          {:else if link}<button type="button" class="link" onclick={follow}>{link.title}</button>{/if}
        </p>
        {#if command}<Command text={command} />{/if}
      </div>
      <Button look="icon" label="Close the notice" onclick={() => (notices.latest = null)}><X /></Button>
    </div>
  {/if}
</aside>

{#if notices.question}
  {#key notices.question}
    <Dialog title={notices.question.title} onclose={() => answer(false)}>
      <p class="muted">{notices.question.text}</p>
      <div class="answers cluster">
        <Button onclick={() => answer(false)}>Not now</Button>
        <Button look={notices.question.danger ? 'danger' : 'primary'} onclick={() => answer(true)}>
          {notices.question.yes}
        </Button>
      </div>
    </Dialog>
  {/key}
{/if}

<style>
  /* Above the bar that holds Approve, so that it never covers a decision. */
  aside {
    position: fixed;
    z-index: 9;
    right: 1rem;
    bottom: calc(var(--dock) + 4.75rem);
    max-width: min(28rem, 100vw - 2rem);
  }
  /* A session's reply box and card take more of the foot than that bar. */
  :global(body.replying) aside {
    top: 10.5rem;
    bottom: auto;
  }
  .row {
    padding: 0.375rem 0.375rem 0.375rem 0.875rem;
    border-color: var(--line-strong);
    box-shadow: var(--shadow-floating);
  }
  .answers {
    justify-content: flex-end;
    margin-top: 0.5rem;
  }
</style>
