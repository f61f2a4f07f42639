import { guidelines } from './guidelines.ts'
import { orderFile } from './order-file.ts'
import type { Part } from './part.ts'
import { poaExempt } from './poa-exempt.ts'
import { tabular } from './tabular.ts'
import { termParts } from './terms.ts'

export const PARTS: Part[] = [orderFile, tabular, ...termParts, guidelines, poaExempt]
