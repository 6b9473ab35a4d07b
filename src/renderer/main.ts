import { createApp, type Component } from 'vue';
import App from './app/App.vue';
import './styles/base.css';
import './styles/controls.css';

createApp(App as Component).mount('#app');
