#!/usr/bin/env node
import { load } from './compiled-code';

load('main.js');
