#!/usr/bin/env node
import { openWindow } from '../setup/launch.mjs'
import { reportingFailure } from '../setup/process.mjs'
import { ensureRuntime } from '../setup/runtime.mjs'

await reportingFailure(() => openWindow(ensureRuntime(), process.argv.slice(2)))
