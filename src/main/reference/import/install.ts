import { mkdirSync, renameSync, rmSync } from 'node:fs'
import Database from 'better-sqlite3'
import type { PartEdition, ReleaseInfo } from '../../../shared/book.ts'
import { Failure, messageOf } from '../../../shared/failure.ts'
import { releasesFolder } from '../../settings/folders.ts'
import { RELEASE_FORMAT } from '../code-book.ts'
import { listReleases, releaseDates, releasePath } from '../releases.ts'
import { orderFile } from './order-file.ts'
import type { Part, SourceFile } from './part.ts'
import { PARTS } from './parts.ts'

/** The order file states no date, so its name or its zip's is the only word on which release it is. */
function releaseIdOf({ name }: SourceFile): string {
  const year = name.match(/20\d\d/g)?.at(-1)
  if (!year)
    throw new Failure(`${name} has no year in its name. Keep the official name, such as icd10cm-order-2027.txt.`)
  return /april/i.test(name) ? `FY${year}-April` : `FY${year}`
}

async function loadPart(db: Database.Database, part: Part, file: SourceFile): Promise<string | undefined> {
  try {
    db.exec('BEGIN')
    const edition = await part.load(db, file)
    db.exec('COMMIT')
    return edition && /april/i.test(file.name) ? edition.replace(/(-April)?$/, '-April') : edition
  } catch (error) {
    throw new Failure(`${file.name} is damaged: ${messageOf(error)} Download it again. No release was changed.`)
  }
}

function borrowPart(db: Database.Database, part: Part, lenders: ReleaseInfo[]): string | null {
  for (const lender of lenders) {
    const edition = lender.parts.find(({ name }) => name === part.name)?.edition
    if (!edition) continue
    db.prepare('ATTACH ? AS lender').run(releasePath(lender.id))
    for (const [table, rows] of Object.entries(part.rows)) {
      db.exec(`INSERT INTO main.${table} SELECT * FROM lender.${table} WHERE ${rows}`)
    }
    db.exec('DETACH lender')
    return edition
  }
  return null
}

/** Builds a release beside the installed ones and moves it into place only when it is whole. */
export async function installRelease(
  files: SourceFile[],
  report: (step: string) => void = () => {},
): Promise<ReleaseInfo> {
  const fileOf = (part: Part) => files.find((file) => part.recognises(file.bytes.toString('utf8', 0, 4096), file))
  const codeList = fileOf(orderFile)
  if (!codeList) throw new Failure('There is no order file here. Add the official "Code Descriptions" zip.')
  const id = releaseIdOf(codeList)
  const dates = releaseDates(id)
  const lenders = listReleases().filter(({ from }) => from <= dates.from)

  mkdirSync(releasesFolder(), { recursive: true })
  const draft = `${releasePath(id)}.${process.pid}.draft`
  const db = new Database(draft)
  try {
    db.exec(`PRAGMA journal_mode = MEMORY; PRAGMA user_version = ${RELEASE_FORMAT}`)
    const parts: PartEdition[] = []
    for (const part of PARTS) {
      report(`${id}: ${part.label}`)
      db.exec(part.schema)
      const file = fileOf(part)
      const edition = file ? ((await loadPart(db, part, file)) ?? id) : borrowPart(db, part, lenders)
      parts.push({ name: part.name, label: part.label, edition, borrowed: edition !== null && edition < id })
    }
    const billableCodes = db.prepare('SELECT count(*) FROM codes WHERE billable').pluck().get() as number
    const info: ReleaseInfo = { id, ...dates, billableCodes, parts }
    db.exec('CREATE TABLE release (info TEXT NOT NULL)')
    db.prepare('INSERT INTO release VALUES (?)').run(JSON.stringify(info))
    db.close()
    renameSync(draft, releasePath(id))
    return info
  } finally {
    db.close()
    rmSync(draft, { force: true })
  }
}
