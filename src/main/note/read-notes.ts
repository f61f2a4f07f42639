import { createReadStream } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { createInterface } from 'node:readline'
import type { Note } from '../../shared/coding.ts'
import { messageOf } from '../../shared/failure.ts'

/** A note, or why its row or file could not be read. `setting` is absent where the source does not state it. */
export type NoteRow = { id: string } & ({ note: Partial<Note> & { text: string } } | { error: string })

/** The notes of a file, streamed: a batch holds many, and any other file one. */
export async function* readNotes(path: string): AsyncGenerator<NoteRow> {
  try {
    if (!path.endsWith('.jsonl')) return yield { id: basename(path), note: { text: await readFile(path, 'utf8') } }
    for await (const line of createInterface({ input: createReadStream(path) })) {
      const { id, text, setting, sex, age, dischargeDate } = JSON.parse(line)
      yield { id, note: { text, setting, sex, age, dischargeDate } }
    }
  } catch (error) {
    yield { id: basename(path), error: messageOf(error) }
  }
}
