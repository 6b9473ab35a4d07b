<script setup lang="ts">
import { marked, type Token } from 'marked';
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import ModalDialog from '../ui/ModalDialog.vue';

const PAGES = [
  'customers',
  'time-courses',
  'leaves',
  'palette',
  'desktop',
  'tables',
  'groups',
  'images',
  'files',
  'glossary',
  'methods',
  'command-line',
  'installing',
];
const pictures = import.meta.glob<string>('../../../docs/pictures/*.png', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});
const sources = import.meta.glob<string>('../../../docs/*.md', { query: '?raw', import: 'default', eager: true });
const sourceOf = (name: string): string | undefined => sources[`../../../docs/${name}.md`];
const titleOf = (name: string): string => sourceOf(name)?.match(/^# (.*)/)?.[1] ?? name;
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w ]/g, '')
    .replaceAll(' ', '-');

const page = ref(PAGES[0]);
const article = useTemplateRef<HTMLElement>('article');
const html = computed(() => marked.parse(sourceOf(page.value) ?? '', { async: false, walkTokens: placePicture }));

function placePicture(token: Token): void {
  if (token.type === 'image') token.href = pictures[`../../../docs/${String(token.href)}`];
}

async function follow(event: MouseEvent): Promise<void> {
  const link = (event.target as Element).closest('a');
  if (!link) return;
  event.preventDefault();
  const [file, anchor] = (link.getAttribute('href') ?? '').split('#');
  const name = file.replace('.md', '');
  if (sourceOf(name)) page.value = name;
  await nextTick();
  const headings = [...(article.value?.querySelectorAll('h2') ?? [])];
  headings.find(({ innerText }) => anchorOf(innerText) === anchor)?.scrollIntoView();
}
</script>

<template>
  <ModalDialog title="Help" is-wide>
    <div class="help">
      <nav class="stack" aria-label="Help pages">
        <button v-for="name in PAGES" :key="name" class="quiet" :aria-pressed="name === page" @click="page = name">
          {{ titleOf(name) }}
        </button>
      </nav>
      <!-- eslint-disable-next-line vue/no-v-html -- our own manual, bundled at build time -->
      <article :key="page" ref="article" tabindex="0" :aria-label="titleOf(page)" @click="follow" v-html="html" />
    </div>
  </ModalDialog>
</template>

<style scoped>
.help {
  flex: 1;
  display: grid;
  grid-template-columns: min(200px, 28%) minmax(0, 1fr);
  grid-template-rows: minmax(0, 1fr);
  gap: 12px;
  min-height: 0;
}
nav {
  gap: 2px;
  padding: 3px;
  overflow: auto;
}
nav button {
  border-color: transparent;
  text-align: left;
}
article {
  padding: 0 max(20px, 50% - 500px) 24px;
  overflow: auto;
  border-left: 1px solid var(--line);
  font-size: 1.06rem;
  line-height: 1.55;
}
article :deep(:is(p, ul, ol, table, pre)) {
  margin: 0.7em 0;
}
article :deep(h2) {
  margin-top: 1.4em;
  font-size: 1.3rem;
}
article :deep(h3) {
  margin-top: 1.1em;
  font-size: 1.1rem;
}
article :deep(img) {
  max-width: 100%;
  border: 1px solid var(--line);
  border-radius: 6px;
}
article :deep(td) {
  vertical-align: top;
}
</style>
