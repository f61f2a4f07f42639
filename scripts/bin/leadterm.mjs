#!/usr/bin/env node
import { runCommand } from '../setup/launch.mjs'
import { reportingFailure } from '../setup/process.mjs'
import { ensureRuntime } from '../setup/runtime.mjs'

await reportingFailure(() => runCommand(ensureRuntime(), process.argv.slice(2)))
