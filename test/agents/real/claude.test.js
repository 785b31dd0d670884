import t from 'tap';
import { testTurns } from './turns.js';

testTurns(t, 'claude');
