// Reactive views of the browser's state, each of which ends with its component.
import { onScopeDispose, shallowRef, watch, type Ref } from 'vue';
import { DARK, LIGHT, type Theme } from '@shared/charts/chart';

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  window.addEventListener(name, listener);
  onScopeDispose(() => window.removeEventListener(name, listener));
}

export function useTheme(): Readonly<Ref<Theme>> {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const theme = shallowRef(dark.matches ? DARK : LIGHT);
  const update = (): void => void (theme.value = dark.matches ? DARK : LIGHT);
  dark.addEventListener('change', update);
  onScopeDispose(() => dark.removeEventListener('change', update));
  return theme;
}

export function useSize(element: Readonly<Ref<HTMLElement | null>>): Readonly<Ref<{ width: number; height: number }>> {
  const size = shallowRef({ width: 0, height: 0 });
  const observer = new ResizeObserver(
    ([{ target }]) => (size.value = { width: target.clientWidth, height: target.clientHeight }),
  );
  watch(
    element,
    (target) => {
      observer.disconnect();
      if (target) observer.observe(target);
    },
    { immediate: true },
  );
  onScopeDispose(() => observer.disconnect());
  return size;
}

/** Follows a value once it has stood still for a while. */
export function useSettled<T>(get: () => T, milliseconds: number): Readonly<Ref<T>> {
  const settled: Ref<T> = shallowRef(get());
  watch(get, (value, _, onCleanup) => {
    const timer = setTimeout(() => (settled.value = value), milliseconds);
    onCleanup(() => clearTimeout(timer));
  });
  return settled;
}
