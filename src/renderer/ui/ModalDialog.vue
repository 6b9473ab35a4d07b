<script setup lang="ts">
import { onMounted, useId, useTemplateRef } from 'vue';

defineProps<{ title: string; isWide?: boolean }>();
defineEmits<{ close: [] }>();

const id = useId();
const dialog = useTemplateRef<HTMLDialogElement>('dialog');
onMounted(() => dialog.value?.showModal());
</script>

<template>
  <dialog ref="dialog" :class="{ wide: isWide }" :aria-labelledby="id" @close="$emit('close')">
    <div class="row">
      <h2 :id="id" class="grow">{{ title }}</h2>
      <button @click="dialog?.close()">Close</button>
    </div>
    <div class="body stack"><slot /></div>
  </dialog>
</template>

<style scoped>
dialog[open] {
  display: flex;
  flex-direction: column;
  gap: 10px;
  width: 720px;
  max-width: 94vw;
  max-height: 92vh;
  padding: 14px 18px;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--surface);
  color: inherit;
  box-shadow: var(--shadow);
}
dialog.wide {
  width: 1160px;
  height: 92vh;
}
dialog::backdrop {
  background: #0007;
}
h2 {
  font-size: 1.2rem;
}
.body {
  flex: 1;
  min-height: 0;
  margin: -4px;
  padding: 4px;
  overflow: auto;
}
</style>
