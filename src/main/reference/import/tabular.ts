import { NOTE_KINDS } from '../../../shared/book.ts'
import type { Part } from './part.ts'
import { walkXml } from './xml.ts'

const noteKinds = new Set<string | undefined>(NOTE_KINDS)

export const tabular: Part = {
  name: 'tabular',
  label: 'Tabular List',
  schema: `
    CREATE TABLE headings (id TEXT NOT NULL UNIQUE, title TEXT NOT NULL, chapter TEXT);
    CREATE TABLE categories (code TEXT PRIMARY KEY, block TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE notes (owner TEXT NOT NULL, kind TEXT NOT NULL, "group" INTEGER NOT NULL, text TEXT NOT NULL);
    CREATE INDEX notes_by_owner ON notes (owner);
    CREATE TABLE sevenths (owner TEXT NOT NULL, character TEXT NOT NULL, meaning TEXT NOT NULL);
    CREATE INDEX sevenths_by_owner ON sevenths (owner)`,
  rows: { headings: 'true', categories: 'true', notes: 'true', sevenths: 'true' },
  recognises: (head) => head.includes('<ICD10CM.tabular'),
  load(db, file) {
    const addHeading = db.prepare('INSERT OR IGNORE INTO headings VALUES (?, ?, ?)')
    const addCategory = db.prepare('INSERT OR IGNORE INTO categories VALUES (?, ?)')
    const addNote = db.prepare('INSERT INTO notes VALUES (?, ?, ?, ?)')
    const addSeventh = db.prepare('INSERT INTO sevenths VALUES (?, ?, ?)')
    const owners: string[] = []
    let group = 0
    let character = ''
    return walkXml(file, {
      open(name, attributes) {
        if (name === 'section') owners.push(`Block ${attributes.id}`)
        else if (name === 'extension') character = attributes.char ?? ''
        else if (noteKinds.has(name)) group++
      },
      close(name, text, parent) {
        const owner = owners.at(-1)
        if (name === 'name' && parent === 'chapter') owners.push(`Chapter ${text}`)
        else if (name === 'name' && parent === 'diag') {
          if (text.length === 3) addCategory.run(text, owner)
          owners.push(text)
        } else if (name === 'desc' && (parent === 'chapter' || parent === 'section')) {
          addHeading.run(owner, text, owners.at(-2) ?? null)
        } else if (name === 'note' && owner && text && noteKinds.has(parent)) addNote.run(owner, parent, group, text)
        else if (name === 'extension') addSeventh.run(owner, character, text)
        else if (name === 'diag' || name === 'section' || name === 'chapter') owners.pop()
      },
    })
  },
}
