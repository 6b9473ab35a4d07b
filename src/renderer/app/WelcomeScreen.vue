<script setup lang="ts">
import {
  Bird,
  ChartSpline,
  Clock,
  Coffee,
  Flower2,
  FolderOpen,
  Lock,
  Microscope,
  Mountain,
  Receipt,
  Rocket,
  ShoppingBag,
  Upload,
  Wine,
} from '@lucide/vue';
import type { Component } from 'vue';
import type { Welcome } from '@shared/ipc/app-calls';
import logo from '../../../resources/icon.svg';
import { GROUP_COLORS } from '@shared/colors';
import { SAMPLE_BLURBS, SAMPLES } from '@shared/samples';
import { bridge } from '../bridge';
import { useShell } from './shell';

defineProps<{ recent: Welcome['recent'] }>();
defineEmits<{ help: [] }>();

const ICONS: Record<(typeof SAMPLES)[number], Component> = {
  'generated-purchases.csv': Receipt,
  'generated-customers.csv': ShoppingBag,
  'generated-time-courses.csv': ChartSpline,
  'penguins.csv': Bird,
  'iris.csv': Flower2,
  'wine.csv': Wine,
  'old-faithful.csv': Mountain,
  'rocket.jpg': Rocket,
  'coffee.png': Coffee,
  'ihc.png': Microscope,
};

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
        <Upload class="muted" />
        <h2>Drop a spreadsheet or an image here</h2>
        <p class="muted">
          CSV, Excel, OpenDocument, SPSS, JSON, Parquet or text; PNG, JPEG, WebP, TIFF or GIF. You can also paste cells
          or a picture.
        </p>
        <button class="primary" @click="shell.attempt(bridge.chooseFile())"><FolderOpen />Open a file…</button>
      </div>
      <section v-if="recent.length" class="stack">
        <h2 class="caption">Recent</h2>
        <div class="tiles">
          <button
            v-for="(file, i) in recent"
            :key="i"
            :title="file.folder"
            @click="shell.attempt(bridge.openRecent(i))"
          >
            <span class="mark"><Clock /></span><b class="clipped">{{ file.name }}</b>
            <span class="muted small clipped">{{ file.folder }}</span>
          </button>
        </div>
      </section>
      <section class="stack">
        <h2 class="caption">Try a sample</h2>
        <div class="tiles">
          <button v-for="(name, k) in SAMPLES" :key="name" @click="shell.attempt(bridge.openSample(name))">
            <span class="mark" :style="{ '--color': GROUP_COLORS[k] }"><component :is="ICONS[name]" /></span
            ><b class="clipped">{{ name }}</b> <span class="muted small">{{ SAMPLE_BLURBS[name] }}</span>
          </button>
        </div>
      </section>
      <p class="row muted">
        <Lock />Your data stays on this computer. <button class="link" @click="$emit('help')">Read the help</button>
      </p>
    </div>
  </main>
</template>

<style scoped>
main {
  flex: 1;
  display: grid;
  overflow: auto;
  background:
    radial-gradient(60% 55% at 12% 0, #56b4e92e, transparent),
    radial-gradient(50% 50% at 92% 8%, #cc79a726, transparent),
    radial-gradient(55% 50% at 65% 105%, #e69f001c, transparent);
}
.page {
  gap: 22px;
  width: min(100%, 900px);
  margin: auto;
  padding: 24px;
}
.brand {
  gap: 16px;
}
h1 {
  font-size: 2rem;
  font-weight: 650;
  letter-spacing: -0.025em;
  line-height: 1.2;
}
.zone {
  align-items: center;
  gap: 8px;
  padding: 30px 20px;
  border: 1.5px dashed var(--edge);
  border-radius: 16px;
  background: color-mix(in srgb, var(--surface) 80%, transparent);
  text-align: center;
}
.zone > .lucide {
  --icon: 26px;
}
.zone h2 {
  font-size: 1.25rem;
}
.zone button {
  margin-top: 6px;
  padding: 7px 18px;
}
.tiles {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
  gap: 8px;
}
.tiles button {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: center;
  gap: 0 10px;
  padding: 9px 10px;
  border-color: var(--line);
  border-radius: var(--radius);
  font-weight: 400;
  text-align: left;
}
b {
  font-weight: 600;
}
.mark {
  grid-row: span 2;
  display: grid;
  place-items: center;
  width: 36px;
  height: 36px;
  border-radius: 9px;
  background: color-mix(in srgb, var(--color, var(--muted)) 16%, transparent);
  color: color-mix(in srgb, var(--color, var(--muted)) 70%, var(--text));
  --icon: 19px;
}
</style>
