import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { usesModel } from '../../shared/coding.ts'
import type { Report } from '../../shared/evaluation/report.ts'
import { cautionsOn, describeStudy, mistakeListsOf, sectionsOf } from '../../shared/evaluation/sections.ts'
import { type Arm, armName, type GoldNote, type Progress } from '../../shared/evaluation/study.ts'
import { Failure } from '../../shared/failure.ts'
import { runEngine } from '../engines/run-engine.ts'
import { type ArmAttempts, buildReport } from '../eval/build-report.ts'
import { prepareStudy, type StudyRequest } from '../eval/prepare-study.ts'
import { readPredictions } from '../eval/read-predictions.ts'
import { RunFolder } from '../eval/run-folder.ts'
import { faultsOf, runStudy } from '../eval/run-study.ts'
import { writeReport } from '../eval/write-report.ts'
import { engineOptionsFrom, type ModelFlags } from './engine-options.ts'
import { formatTable, printLine } from './output.ts'

const MISTAKES_PRINTED = 5

export interface EvalFlags extends ModelFlags, Omit<StudyRequest, 'gold'> {
  engine?: Arm[]
  predictions?: string[]
  runDir?: string
  retryFailed?: boolean
  report?: string
  json?: boolean
  sample?: number
  multiStep?: boolean
  concurrency: number
}

function showProgress({ done, total, reused }: Progress): void {
  const line = `Coded ${done} of ${total}${reused ? ` (${reused} from the saved run)` : ''}`
  const reachedTenth = Math.floor((10 * done) / total) > Math.floor((10 * (done - 1)) / total)
  if (process.stderr.isTTY) process.stderr.write(`\r${line}${done === total ? '\n' : ''}`)
  else if (done && reachedTenth) console.error(line)
}

/** Each arm once, with the ablations that the model flags switch on for all. */
function armsFrom({ engine: arms = [], priming, sequencing }: EvalFlags): Arm[] {
  const flagged = [
    ...(priming === false ? ['no-priming' as const] : []),
    ...(sequencing === false ? ['no-sequencing' as const] : []),
  ]
  const named = arms.map((arm) =>
    arm.engine === 'agent-classic' ? { ...arm, ablations: [...new Set([...arm.ablations, ...flagged])].sort() } : arm,
  )
  return [...new Map(named.map((arm) => [armName(arm), arm])).values()]
}

async function runArms(notes: GoldNote[], flags: EvalFlags, folder?: RunFolder): Promise<ArmAttempts[]> {
  const arms = armsFrom(flags)
  const modelOptions = arms.some(({ engine }) => usesModel(engine)) ? await engineOptionsFrom(flags) : {}
  const stopper = new AbortController()
  const next = folder ? 'Run the same command to resume.' : 'Nothing was saved: with --run-dir a run can resume.'
  const stop = () => stopper.abort(new Failure(`\nStopped. ${next}`))
  process.once('SIGINT', stop)
  const results = await runStudy({
    notes,
    arms,
    optionsFor: ({ engine }) => (usesModel(engine) ? modelOptions : {}),
    code: runEngine,
    store: folder,
    retryFailed: flags.retryFailed,
    concurrency: flags.concurrency,
    signal: stopper.signal,
    onProgress: showProgress,
  }).finally(() => process.off('SIGINT', stop))
  for (const arm of results) {
    folder?.writePredictions(arm, notes)
    for (const fault of faultsOf(arm)) console.error(formatTable([[fault]]))
  }
  return results
}

function describe(report: Report): string {
  const sections = sectionsOf(report).map(({ title, table }) => ({ title, rows: [table.header, ...table.rows] }))
  const mistakeLists = report.arms.flatMap(mistakeListsOf).map(({ title, mistakes }) => ({
    title,
    rows: mistakes.slice(0, MISTAKES_PRINTED).map(({ code, title, noteIds }) => [code, `${noteIds.length}`, title]),
  }))
  const tables = [...sections, ...mistakeLists].map(({ title, rows }) => `${title}\n${formatTable(rows)}`)
  return [`${report.source}: ${describeStudy(report)}`, ...tables].join('\n\n')
}

export async function evaluate(gold: string, flags: EvalFlags): Promise<void> {
  const { predictions = [], runDir } = flags
  // All that can be refused is, before any note is paid for.
  const study = await prepareStudy({ ...flags, gold, perBin: flags.sample, multiStepOnly: flags.multiStep })
  const folder = runDir === undefined ? undefined : new RunFolder(runDir)
  if (flags.report && !existsSync(dirname(flags.report)))
    throw new Failure(`There is no folder ${dirname(flags.report)} to write the report in. Make it first.`)
  const arms: ArmAttempts[] = []
  for (const path of predictions) {
    const { attempts, skipped } = await readPredictions(path)
    const sharesName = predictions.some((other) => other !== path && basename(other) === basename(path))
    arms.push({ name: sharesName ? path : basename(path), attempts })
    study.skipped = study.skipped.concat(skipped)
  }
  arms.unshift(...(await runArms(study.notes, flags, folder)))

  const report = buildReport(study, arms)
  await printLine(flags.json ? JSON.stringify(report) : describe(report))
  for (const caution of cautionsOn(report)) console.error(caution)
  const inRunDir = runDir === undefined ? [] : [join(runDir, 'report.html'), join(runDir, 'report.json')]
  for (const path of inRunDir.concat(flags.report ?? [])) {
    await writeReport(path, report, /\.json$/i.test(path) ? 'json' : 'html')
    console.error(`Wrote ${path}`)
  }
  if (report.skipped.length || report.arms.some(({ endings }) => endings.complete < report.notes)) process.exitCode = 1
}
