// Chart.js with every kind of chart that Sfumato draws.
import { BoxAndWiskers, BoxPlotController } from '@sgratzl/chartjs-chart-boxplot';
import { Chart } from 'chart.js/auto';
import { CHART_FONT } from './chart';

Chart.register(BoxPlotController, BoxAndWiskers);
Chart.defaults.font.family = CHART_FONT;

export { Chart };
