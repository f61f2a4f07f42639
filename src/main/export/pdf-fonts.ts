import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { create, type Font } from 'fontkit'
import { memoize } from '../../shared/memo.ts'

const FILES = {
  regular: 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf',
  bold: 'dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf',
  // Plain to look at, but it has the scripts that DejaVu lacks, such as Chinese and Korean.
  fallback: '@fontsource/unifont/files/unifont-latin-400-normal.woff',
}
export type FontName = keyof typeof FILES

export const fontPath = (name: FontName): string => createRequire(import.meta.url).resolve(FILES[name])

const fontOf = memoize((name: FontName) => create(readFileSync(fontPath(name))) as Font)

/** Splits a text by the font that can draw it. A character that none has is spelled out, as in [U+1FAC0]. */
export function fontRuns(text: string, preferred: FontName): { font: FontName; text: string }[] {
  const runs: { font: FontName; text: string }[] = []
  for (const character of text) {
    const point = character.codePointAt(0) ?? 0
    const able = [preferred, 'fallback' as const].find((name) => fontOf(name).hasGlyphForCodePoint(point))
    const drawn = able ? character : `[U+${point.toString(16).toUpperCase()}]`
    const font = able ?? preferred
    const last = runs.at(-1)
    if (last?.font === font) last.text += drawn
    else runs.push({ font, text: drawn })
  }
  return runs
}
