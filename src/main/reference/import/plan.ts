import { Failure } from '../../../shared/failure.ts'
import { editionOf, yearOf } from './edition.ts'
import { orderFile } from './order-file.ts'
import { type Part, recognises, type SourceFile } from './part.ts'
import { PARTS } from './parts.ts'

export interface PartFile {
  part: Part
  file: SourceFile
  edition: string | undefined
}

export interface ImportPlan {
  /** Oldest first, each with at most one file a part. */
  releases: { id: string; files: PartFile[] }[]
  /** Files of a later year than any release here. */
  leftOut: PartFile[]
}

const distinct = (files: PartFile[]): string[] => [...new Set(files.flatMap(({ edition }) => edition ?? []))].sort()

/** Each order file makes a release. With none, the files update the installed releases of their years. */
function releaseIds(found: PartFile[], installed: string[]): string[] {
  const codeLists = found.filter(({ part }) => part === orderFile)
  const undated = codeLists.find(({ edition }) => !edition)
  if (undated) {
    throw new Failure(
      `${undated.file.name} has no year in its name. Keep the official name, such as icd10cm-order-2027.txt.`,
    )
  }
  const isServed = (id: string) => found.some(({ edition }) => !edition || yearOf(edition) === yearOf(id))
  const ids = codeLists.length ? distinct(codeLists) : installed.filter(isServed).sort()
  if (!ids.length)
    throw new Failure('There is no order file here. Add the official "Code Descriptions" zip of the year.')
  return ids
}

/** Sorts files, which may be of several years, into releases. */
export function planImport(files: SourceFile[], installed: string[]): ImportPlan {
  // An empty file has no content to be known by, and would pass for a part that was left out on purpose.
  const empty = files.find(({ name, bytes }) => !bytes.length && /icd[^/]*\.(txt|xml|pdf)$/i.test(name))
  if (empty) throw new Failure(`${empty.name} is empty. Download it again. No release was changed.`)
  const found = files.flatMap((file) =>
    PARTS.filter((part) => recognises(part, file)).map((part) => ({ part, file, edition: editionOf(file) })),
  )
  const ids = releaseIds(found, installed)
  // A file is read once, into its own release or else the first that it can serve. Later ones borrow it from there.
  const homeOf = (edition: string) =>
    ids.includes(edition) ? edition : ids.find((id) => yearOf(id) >= yearOf(edition))
  const releases = ids.map((id) => {
    const own = found.filter(({ edition }) => !edition || homeOf(edition) === id)
    const rank = ({ edition }: PartFile) => (edition === id ? 'own' : (edition ?? ''))
    const bestFirst = own.sort((a, b) => rank(b).localeCompare(rank(a)))
    return { id, files: PARTS.flatMap((part) => bestFirst.find((file) => file.part === part) ?? []) }
  })
  return {
    releases: releases.filter(({ files }) => files.length),
    leftOut: found.filter(({ edition }) => edition && !homeOf(edition)),
  }
}
