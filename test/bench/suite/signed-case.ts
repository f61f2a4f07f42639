import { decide, overrideWarning } from '../../../src/shared/case-edits.ts'
import { codeRows } from '../../../src/shared/case-rows.ts'
import type { TimedWindow } from './timed-window.ts'

/** Pastes a note and signs what the engine would bill, less any code that the rules refuse. */
export async function signedCase(window: TimedWindow, note, accountNumber: string) {
  const id = await window.paste(note)
  const coded = await window.ask('cases.get', { id })
  const { encounter } = coded.work
  Object.assign(encounter, { accountNumber, dischargeDate: encounter.dischargeDate ?? '2026-03-06' })
  for (const { code, group, poa } of codeRows(coded)) {
    const flag = encounter.setting === 'inpatient' ? (poa ?? 'Y') : null
    coded.work = decide(coded, code, { decision: group === 'include' ? 'include' : 'exclude', poa: flag })
  }
  const save = () => window.ask('cases.saveWork', { id, work: coded.work, action: 'Benchmark' })
  await save()
  for (const finding of await window.ask('cases.check', { id })) {
    if (finding.severity === 'error') coded.work = decide(coded, finding.codes[0], { decision: 'exclude' })
    else coded.work = overrideWarning(coded, finding, 'Benchmark')
  }
  await save()
  await window.ask('cases.sign', { id, attested: true })
  return (await window.ask('cases.history', { id })).versions[0]
}
