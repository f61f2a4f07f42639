import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { basename } from 'node:path'
import type { ImportReport, intakeContract } from '../../../shared/contract/intake.ts'
import type { Handlers } from '../../../shared/contract/request.ts'
import { Failure, messageOf } from '../../../shared/failure.ts'
import { addDocument, describeDocument } from '../../cases/cases.ts'
import { enqueue } from '../../cases/coding-queue.ts'
import { caseFromNote } from '../../cases/intake.ts'
import type { NoteRow } from '../../note/read-notes.ts'
import { resourcePath } from '../../settings/folders.ts'
import type { Context } from '../context.ts'
import type { Host } from '../host.ts'

async function* pagesOf(host: Host, path: string): AsyncGenerator<NoteRow[]> {
  const readId = randomUUID()
  try {
    for (;;) {
      const rows = await host.engine('readNotes', readId, path)
      if (!rows.length) return
      yield rows
    }
  } catch (error) {
    yield [{ id: basename(path), error: messageOf(error) }]
  }
}

/** A file or row that cannot be read is reported, and the rest go on. */
export async function importFiles({ host, session: { store }, runner }: Context, paths: string[]): Promise<void> {
  const refused: ImportReport['refused'] = []
  const imported: string[] = []
  function admit(row: NoteRow): void {
    try {
      if ('error' in row) throw new Failure(row.error)
      const id = caseFromNote(store, row, row.id)
      enqueue(store, id)
      imported.push(id)
    } catch (error) {
      if (!(error instanceof Failure)) throw error
      refused.push({ name: row.id, problem: error.message })
    }
  }
  for (const path of paths) {
    for await (const rows of pagesOf(host, path)) store.transaction(() => rows.forEach(admit))
  }
  runner.workThroughQueue()
  await host.emit('intake.finished', { imported: imported.length, firstCaseId: imported[0], refused })
}

export function intakeHandlers(context: Context): Handlers<typeof intakeContract> {
  const { host, session, runner } = context
  return {
    'intake.samples': () =>
      readdirSync(resourcePath('samples')).map((name) => ({
        title: basename(name, '.txt').replaceAll('-', ' '),
        text: readFileSync(resourcePath('samples', name), 'utf8'),
      })),
    'intake.paste': ({ title, text, setting }) => {
      const id = caseFromNote(session.store, { note: { text, ...(setting && { setting }) } }, title)
      void runner.run(id)
      return id
    },
    'intake.openFiles': async () => {
      const paths = await host.chooseFiles({ title: 'Open notes', many: true })
      if (paths.length) await importFiles(context, paths)
    },
    'intake.readDocument': async () => {
      const [path] = await host.chooseFiles({ title: 'Add a document', many: false })
      if (!path) return null
      const [row, another] = (await Array.fromAsync(pagesOf(host, path))).flat()
      if (!row || another) throw new Failure('That file does not hold exactly one note. Choose one that does.')
      if ('error' in row) throw new Failure(row.error)
      return { ...row.document, text: row.note.text }
    },
    'intake.addDocument': ({ id, document }) => {
      runner.refuseIfRunning(id)
      addDocument(session.store, id, document)
      void host.emit('cases.changed', { id })
      void runner.run(id)
    },
    'intake.describeDocument': ({ id, documentId, details }) => {
      runner.refuseIfRunning(id)
      const before = describeDocument(session.store, id, documentId, details)
      void host.emit('cases.changed', { id })
      if (before.authorRole !== details.authorRole) void runner.run(id)
    },
  }
}
