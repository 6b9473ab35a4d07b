<script setup lang="ts">
import type { Welcome } from '@shared/ipc/app-calls';
import logo from '../../../resources/icon.svg';
import { SAMPLE_BLURBS, SAMPLES } from '@shared/samples';
import { bridge } from '../bridge';
import { useShell } from './shell';

defineProps<{ recent: Welcome['recent'] }>();
defineEmits<{ help: [] }>();

const shell = useShell();
</script>

<template>
  <main>
    <div class="page stack">
      <div class="row brand">
        <img :src="logo" alt="" width="64" height="64" />
        <div>
          <h1>Sfumato</h1>
          <p class="muted">Find the groups in a table or a photo, and see what lies between them.</p>
        </div>
      </div>
      <div class="zone stack">
        <h2>Drop a spreadsheet or an image here</h2>
        <p class="muted">
          CSV, Excel, OpenDocument, Parquet or text; PNG, JPEG, WebP, TIFF or GIF. You can also paste cells or a
          picture.
        </p>
        <button class="primary" @click="shell.attempt(bridge.chooseFile())">Open a file…</button>
      </div>
      <section v-if="recent.length" class="stack">
        <h2>Recent</h2>
        <div class="tiles">
          <button
            v-for="(file, i) in recent"
            :key="i"
            :title="file.folder"
            @click="shell.attempt(bridge.openRecent(i))"
          >
            <b class="clipped">{{ file.name }}</b><span class="muted small clipped">{{ file.folder }}</span>
          </button>
        </div>
      </section>
      <section class="stack">
        <h2>Try a sample</h2>
        <div class="tiles">
          <button v-for="name in SAMPLES" :key="name" @click="shell.attempt(bridge.openSample(name))">
            <b>{{ name }}</b><span class="muted small">{{ SAMPLE_BLURBS[name] }}</span>
          </button>
        </div>
      </section>
      <p class="muted">
        Your data stays on this computer. <button class="link" @click="$emit('help')">Read the help</button>
      </p>
    </div>
  </main>
</template>

<style scoped>
main {
  flex: 1;
  display: grid;
  overflow: auto;
}
.page {
  gap: 22px;
  width: min(100%, 840px);
  margin: auto;
  padding: 24px;
}
.brand {
  gap: 16px;
}
h1 {
  font-size: 2rem;
  font-weight: 600;
  line-height: 1.2;
}
.zone {
  align-items: center;
  padding: 40px 20px;
  border: 2px dashed var(--edge);
  border-radius: 12px;
  background: var(--surface);
  text-align: center;
}
.zone h2 {
  font-size: 1.25rem;
}
.zone button {
  padding: 7px 18px;
}
.tiles {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(230px, 1fr));
  gap: 8px;
}
.tiles button {
  display: grid;
  align-content: start;
  padding: 9px 12px;
  border-color: var(--line);
  text-align: left;
}
</style>
