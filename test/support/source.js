export { loadSource } from '../../scripts/load-source.js';
