import { readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { unzipSync } from 'fflate'
import { Failure, messageOf } from '../../../shared/failure.ts'
import type { SourceFile } from './part.ts'

export const MAX_EXPANDED_MEGABYTES = 500

/** Every file of a folder or zip, with zips opened. */
export function readSourceFiles(path: string): SourceFile[] {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw new Failure(`${path} does not exist. Give a folder or zip of the official ICD-10-CM files.`)
  const paths = stats.isDirectory()
    ? readdirSync(path, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .sort()
    : [path]
  let bytesLeft = MAX_EXPANDED_MEGABYTES * 1e6

  function spend(bytes: number): true {
    bytesLeft -= bytes
    if (bytesLeft < 0) throw new Failure(`it expands past the limit of ${MAX_EXPANDED_MEGABYTES} MB`)
    return true
  }

  function expand(file: SourceFile): SourceFile[] {
    if (!/\.zip$/i.test(file.name)) return [file]
    return Object.entries(unzipSync(file.bytes, { filter: (entry) => spend(entry.originalSize) })).flatMap(
      ([name, bytes]) =>
        expand({ name: `${file.name}/${name}`, bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) }),
    )
  }

  return paths.flatMap((file) => {
    try {
      spend(statSync(file).size)
      return expand({ name: basename(file), bytes: readFileSync(file) })
    } catch (error) {
      throw new Failure(`${file} cannot be read: ${messageOf(error)}. Download it again.`)
    }
  })
}
