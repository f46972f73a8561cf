<script lang="ts">
  import { useApp } from '../app/app.svelte.ts';
  import { live } from '../app/live.svelte.ts';
  import { reloadFromRelay } from '../app/updates.svelte.ts';
  import { Fleet, provideFleet } from '../sessions/fleet.svelte.ts';
  import Button from '../ui/button.svelte';
  import Empty from '../ui/empty.svelte';
  import Missing from '../ui/missing.svelte';
  import Page from '../ui/page.svelte';
  import Banners from './banners.svelte';
  import { createKeyHandler, type Overlay } from './keys.ts';
  import Navigation from './navigation.svelte';
  import Palette from './palette.svelte';
  import { places } from './places.ts';

  const { router, database, calm, isDemo } = useApp();
  const preferences = live(() => database.preferences.get('preferences'));
  const stoppedAt = $derived(preferences.current?.stoppedAt ?? null);
  const fleet = provideFleet(new Fleet());
  const waiting = $derived(fleet.queue.entries.length);
  const place = $derived(places.find(({ name }) => name === router.place));
  let overlay = $state<Overlay | null>(null);
  let main: HTMLElement;

  $effect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ''}${place?.title ?? 'Not found'} · Wheelhouse`;
    // Safari refuses until notifications are allowed.
    if (!isDemo) navigator.setAppBadge?.(waiting).catch(() => undefined);
  });
  $effect(() => void document.documentElement.classList.toggle('calm', calm.isOn));

  const subject = $derived(`${router.place}/${router.parts[0]}`);
  $effect(() => {
    void subject;
    scrollTo(0, 0);
  });
</script>

<svelte:window onkeydown={createKeyHandler(router, (wanted) => (overlay = wanted))} />

<div class="shell">
  <Navigation
    {waiting}
    isStopped={stoppedAt !== null}
    onskip={() => main.focus()}
    onopen={(wanted) => (overlay = wanted)}
  />
  <main bind:this={main} tabindex="-1">
    <Banners {stoppedAt} />
    {#if place}
      <!-- The page that is left goes at once, or it would read the next one's address as its own. -->
      {#key place}
        {#await place.load()}
          <div aria-busy="true"></div>
        {:then { default: Content }}
          <Content />
        {:catch}
          <Page title={place.title}>
            <Empty title="This page did not load" text="Check that the relay is running, then reload.">
              <Button onclick={reloadFromRelay}>Reload</Button>
            </Empty>
          </Page>
        {/await}
      {/key}
    {:else}
      <Missing what="page" />
    {/if}
  </main>
</div>

{#if preferences.current?.alerts?.isOn}
  {#await import('../desktop/window-alerts.svelte') then { default: WindowAlerts }}
    <WindowAlerts settings={preferences.current.alerts} />
  {/await}
{/if}

{#if preferences.current?.helm?.isOn}
  {#await import('../helm/helm.svelte') then { default: Helm }}<Helm settings={preferences.current.helm} />{/await}
{/if}

{#if overlay === 'palette'}
  <!-- Not loaded lazily: it must catch the letters typed straight after its key. -->
  <Palette onclose={() => (overlay = null)} />
{:else if overlay === 'keys'}
  {#await import('./key-list.svelte') then { default: KeyList }}
    <KeyList onclose={() => (overlay = null)} />
  {/await}
{/if}

<style>
  .shell {
    display: grid;
    grid-template-columns: 14rem minmax(0, 1fr);
  }
  main {
    display: flex;
    flex-direction: column;
    min-height: 100dvh;
    padding-bottom: var(--dock);
  }
  main > :global(:where(:not(.unseen))) {
    width: 100%;
  }
  @media (width < 760px) {
    .shell {
      display: block;
    }
  }
</style>
