<script lang="ts">
  import { useApp } from '../app/app.svelte.ts';
  import { live } from '../app/live.svelte.ts';
  import { readPreferences } from '../app/queries.ts';
  import Today from './today.svelte';

  const app = useApp();
  const { database } = app;
  const stored = live(async () => {
    const projects = await database.projects.toArray();
    // A new browser gets its position with its projects, which may be just after they were read.
    const hasNone = !projects.length && (await database.position.count()) > 0 && !(await database.projects.count());
    return { projects, hasNone, preferences: await readPreferences(database) };
  });
</script>

{#if stored.current}
  {const { projects, hasNone, preferences } = $derived(stored.current)}
  {#if projects.length || preferences.welcomed}
    {#if app.calm.isFolded}
      {#await import('./calm-home.svelte') then { default: CalmHome }}<CalmHome {projects} />{/await}
    {:else}
      <Today {projects} {preferences} />
    {/if}
  {:else if app.link === 'online' ? hasNone : app.link !== 'connecting'}
    <!-- An empty store may only be one that has yet to catch up, and the welcome runs every one of doctor's checks. -->
    {#await import('../welcome/welcome.svelte') then { default: Welcome }}<Welcome />{/await}
  {/if}
{/if}
