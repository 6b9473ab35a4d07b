import { Chart } from '@shared/charts/library';

/** The first chart takes three times as long as the next, so one is drawn unseen before any file is open. */
export function warmCharts(): void {
  const axis = { title: { display: true, text: 'x' } };
  new Chart(document.createElement('canvas'), {
    type: 'scatter',
    data: { datasets: [{ data: [{ x: 1, y: 1 }] }] },
    options: { responsive: false, animation: false, scales: { x: axis, y: axis } },
  }).destroy();
}
