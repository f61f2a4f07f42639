import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { ReleaseInfo } from '../../shared/book.ts'
import { Failure } from '../../shared/failure.ts'
import { releasesFolder } from '../settings/folders.ts'
import { CodeBook } from './code-book.ts'

const openBooks = new Map<string, CodeBook>()

export const releasePath = (id: string): string => join(releasesFolder(), `${id}.sqlite`)

export function releaseDates(id: string): Pick<ReleaseInfo, 'from' | 'to'> {
  const year = Number(id.slice(2, 6))
  return { from: id.endsWith('April') ? `${year}-04-01` : `${year - 1}-10-01`, to: `${year}-09-30` }
}

/** Newest first. */
function installedIds(): string[] {
  const names = existsSync(releasesFolder()) ? readdirSync(releasesFolder()) : []
  return names
    .flatMap((name) => /^(FY\d{4}(?:-April)?)\.sqlite$/.exec(name)?.[1] ?? [])
    .sort()
    .reverse()
}

export function openRelease(id: string): CodeBook {
  const path = releasePath(id)
  const book = openBooks.get(path) ?? new CodeBook(path)
  openBooks.set(path, book)
  return book
}

/** Newest first. */
export const listReleases = (): ReleaseInfo[] => installedIds().map((id) => openRelease(id).release)

export const covers = ({ from, to }: Pick<ReleaseInfo, 'from' | 'to'>, date: string): boolean =>
  from <= date && date <= to

/** The release in force on a date. With no date, or one that none covers, it is the newest, and the rule checker objects. */
export function bookFor(date?: string): CodeBook {
  const ids = installedIds()
  const id = ids.find((candidate) => date && covers(releaseDates(candidate), date)) ?? ids[0]
  if (!id)
    throw new Failure('No ICD-10-CM release is installed. Add one in Settings, or run `leadterm reference install`.')
  return openRelease(id)
}
