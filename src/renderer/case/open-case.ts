import { create } from 'zustand'
import type { Case, Passage, Work } from '../../shared/case.ts'
import { type CodeRow, codeRows, isSigned } from '../../shared/case-rows.ts'
import type { Finding } from '../../shared/coding.ts'
import { messageOf } from '../../shared/failure.ts'
import { call, on } from '../api.ts'
import { flush, requireSaved, save } from './saving.ts'

interface Edit {
  action: string
  before: Work
  after: Work
  /** The code that was selected, which undo returns to. */
  code?: string
}

interface OpenCase {
  current?: Case
  rows: CodeRow[]
  findings: Finding[]
  selectedCode?: string
  /** Which of the selected code's passages the note shows. */
  passageIndex: number
  documentId?: string
  /** What the coder has selected in the note. */
  selectedWords?: Passage
  done: Edit[]
  undone: Edit[]
}

export const useOpenCase = create<OpenCase>(() => ({ rows: [], findings: [], passageIndex: 0, done: [], undone: [] }))
const { getState, setState } = useOpenCase

export const hasCase = (): boolean => getState().current !== undefined

export function isEditable(): boolean {
  const { current } = getState()
  return current !== undefined && !isSigned(current)
}

/** A command's `run` that needs the open case. */
export const withCase = (run: (current: Case) => unknown) => (): unknown => {
  const { current } = getState()
  return current && run(current)
}

export const selectedRow = ({ rows, selectedCode } = getState()): CodeRow | undefined =>
  rows.find(({ code }) => code === selectedCode)

export function selectCode(selectedCode: string | undefined, passageIndex = 0): void {
  const passage = getState().rows.find(({ code }) => code === selectedCode)?.evidence[passageIndex]
  setState({ selectedCode, passageIndex, ...(passage && { documentId: passage.documentId }) })
}

function show(current: Case): void {
  const rows = codeRows(current)
  setState({ current, rows })
  if (!selectedRow()) selectCode((rows.find(({ pending }) => pending) ?? rows[0])?.code)
}

async function refreshFindings(): Promise<void> {
  const { current } = getState()
  if (!current) return
  const findings = await call('cases.check', { id: current.id }).catch((error): Finding[] => [
    { rule: 'unchecked', severity: 'error', codes: [], message: messageOf(error) },
  ])
  if (getState().current === current) setState({ findings })
}

let latestOpening = 0

/** Undo and redo of the unsigned cases that were left, for when the coder comes back to them. */
const histories = new Map<string, Pick<OpenCase, 'done' | 'undone'>>()

export const forgetHistory = (id: string): void => void histories.delete(id)

function keepHistory(): void {
  const { current, done, undone } = getState()
  if (current) histories.set(current.id, { done, undone })
}

export async function closeCase(): Promise<void> {
  latestOpening++
  await requireSaved()
  keepHistory()
  setState(useOpenCase.getInitialState(), true)
}

export async function openCase(id: string): Promise<void> {
  const thisOpening = ++latestOpening
  if (getState().current?.id === id) return
  await requireSaved()
  const opened = await call('cases.open', { id })
  if (thisOpening !== latestOpening) return
  keepHistory()
  if (isSigned(opened)) forgetHistory(id)
  setState({ ...useOpenCase.getInitialState(), ...histories.get(id), documentId: opened.documents[0]?.id }, true)
  show(opened)
  // A quick engine may have finished since the case was read.
  await (opened.runs.length ? refreshFindings() : reloadCase(id))
}

/** Takes all but the work from the store: the window's copy of that is never older. */
export async function reloadCase(id: string): Promise<void> {
  if (getState().current?.id !== id) return
  const stored = await call('cases.get', { id })
  const { current } = getState()
  if (current?.id !== id) return
  if (isSigned(stored)) setState({ done: [], undone: [] })
  show({ ...stored, work: current.work })
  await refreshFindings()
}

/** After the store's process has restarted. A case that was never on disk is gone with it. */
export async function resumeCase(): Promise<void> {
  // The store may be another one by now, restored from a backup.
  histories.clear()
  const id = getState().current?.id
  if (id)
    await flush()
      .then(() => reloadCase(id))
      .catch(() => setState(useOpenCase.getInitialState(), true))
}

function apply(current: Case, work: Work, action: string): void {
  show({ ...current, work, status: current.status === 'new' ? 'in-progress' : current.status })
  void save({ id: current.id, work, action }).then(refreshFindings)
}

/** The one way to change a case's work: it is shown at once, saved, logged as `action`, and can be undone. */
export function edit(action: string, change: (current: Case) => Work): void {
  const { current, done, selectedCode } = getState()
  if (!current || isSigned(current)) return
  const after = change(current)
  if (JSON.stringify(after) === JSON.stringify(current.work)) return
  setState({ done: [...done, { action, before: current.work, after, code: selectedCode }], undone: [] })
  apply(current, after, action)
}

export function undo(): void {
  const { current, done, undone } = getState()
  const last = done.at(-1)
  if (!current || !last) return
  setState({ done: done.slice(0, -1), undone: [...undone, last], selectedCode: last.code, passageIndex: 0 })
  apply(current, last.before, `Undid: ${last.action}`)
}

export function redo(): void {
  const { current, done, undone } = getState()
  const last = undone.at(-1)
  if (!current || !last) return
  setState({ done: [...done, last], undone: undone.slice(0, -1) })
  apply(current, last.after, `Redid: ${last.action}`)
}

on('cases.changed', ({ id }) => reloadCase(id))
