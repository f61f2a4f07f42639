import { createBackend } from '../../src/main/backend/backend.ts'
import { runEngine } from '../../src/main/engines/run-engine.ts'
import { readNotes } from '../../src/main/note/read-notes.ts'
import { decide } from '../../src/shared/case-edits.ts'
import { codeRows } from '../../src/shared/case-rows.ts'

export const PASSPHRASE = 'twelve or more letters'

export const noteOf = (account, words = '') => `DISCHARGE SUMMARY
Patient: Test ${account}
Account number: ${account}
Sex: F  Age: 60
Discharge date: 2026-03-06

HOSPITAL COURSE:
She was admitted with pneumonia and given ceftriaxone. Potassium was replaced for hypokalemia. ${words}

DISCHARGE DIAGNOSES:
1. Pneumonia
2. Hypokalemia
`

/** The engine process's work, in this one. It only ever runs the offline coder, so it calls no model. */
function engineStandIn() {
  const read = new Set()
  const api = {
    run: (_runId, _engine, note) => runEngine('offline', note, {}),
    readNotes: (readId, path) => (read.has(readId) ? [] : read.add(readId) && Array.fromAsync(readNotes(path))),
  }
  return async (name, ...input) => api[name]?.(...input)
}

/** The real backend on the current data folder, with stand-ins for all that needs Electron. */
export function startBackend(overrides = {}) {
  const ended = new Map()
  const ending = (id) => ended.get(id) ?? ended.set(id, Promise.withResolvers()).get(id)
  const dialogs = { open: [], save: null }
  const nothing = async () => {}
  const host = {
    emit: async (name, payload) => name === 'runs.ended' && ending(payload.caseId).resolve(),
    engine: engineStandIn(),
    releases: nothing,
    keyringWrap: async (secret) => btoa(secret),
    keyringUnwrap: async (wrapped) => atob(wrapped),
    chooseFiles: async () => dialogs.open,
    chooseSavePath: async () => dialogs.save,
    copyText: nothing,
    setMenu: nothing,
    applyAppearance: nothing,
    ...overrides,
  }
  const { request, importDropped } = createBackend(host)

  async function ask(name, input) {
    const reply = await request(name, input)
    if ('error' in reply) throw new Error(reply.error)
    return reply.value
  }

  async function paste(text) {
    const id = await ask('intake.paste', { text })
    await ending(id).promise
    return id
  }

  async function includeAll(id, reason) {
    for (const { code, pending } of codeRows(await ask('cases.get', { id }))) {
      if (!pending) continue
      const work = decide(await ask('cases.get', { id }), code, { decision: 'include', poa: 'Y', reason })
      await ask('cases.saveWork', { id, work, action: `Included ${code} ${reason ?? ''}`.trim() })
    }
  }

  async function signed(text, reason) {
    const id = await paste(text)
    await includeAll(id, reason)
    await ask('cases.sign', { id, attested: true })
    return id
  }

  function exportTo(path, id) {
    dialogs.save = path
    return ask('export.save', { caseIds: [id], format: 'json', markExemptOnPaper: false })
  }

  const titles = async () => (await ask('cases.list', { search: '', sort: 'oldest' })).cases.map(({ title }) => title)

  return { request, importDropped, ask, dialogs, paste, includeAll, signed, exportTo, titles }
}

export async function openBackend(overrides) {
  const backend = startBackend(overrides)
  await backend.ask('session.start')
  return backend
}

export const NO_KEYRING = { keyringWrap: async () => null, keyringUnwrap: async () => null }
