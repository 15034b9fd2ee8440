import { BufferAttribute, Color, InstancedBufferGeometry, Mesh } from 'three/webgpu'
import { ATLAS_LAYERS } from '../../../shaders/atlas.js'
import { createFloorMaterial } from '../../../shaders/town/floor.js'
import { createFloorUniforms } from '../../../shaders/town/floorField.js'
import {
  PIECE_ATTRIBUTES,
  PIECE_CELLS,
  RELIEF_FADE,
  TILE_CELLS,
  WATER_DEPTH,
} from '../../../shaders/town/floorLayout.js'
import type { Deadline } from '../../base/deadline.js'
import { contains, distanceToSquare } from '../../base/region.js'
import { PLAIN_TURF, type GroundCover } from '../../ground/cover.js'
import { InstanceList } from '../../stage/instanceList.js'
import type { Stage } from '../../stage/stage.js'
import type { Survey } from '../survey/survey.js'
import { PIECES } from './tilePainter.js'
import { BLANK, FINEST, Tile, TileTree } from './tileTree.js'

/** Metres of turf laid on each side of a town that has no terrain round it. */
const SURROUNDS = 4096
/** The most pieces that can be near enough to have relief. */
const NEAR_PIECES = (Math.ceil((2 * RELIEF_FADE[1]) / FINEST) + 1) ** 2 * PIECES ** 2
/** In place of a piece's number: all of its tile. */
const WHOLE = -1

/** Squares of one shape, drawn together. */
class Pieces {
  readonly geometry = new InstancedBufferGeometry()
  readonly list: InstanceList
  count = 0

  constructor(cells: number, capacity: number) {
    const corners = cells + 1
    const positions = Array.from({ length: corners ** 2 }, (_, i) => [
      (i % corners) / cells,
      0,
      Math.floor(i / corners) / cells,
    ])
    const indices = Array.from({ length: cells ** 2 }, (_, cell) => {
      const i = cell + Math.floor(cell / cells)
      return [i, i + corners + 1, i + 1, i, i + corners, i + corners + 1]
    })
    this.geometry
      .setIndex(indices.flat())
      .setAttribute('position', new BufferAttribute(Float32Array.from(positions.flat()), 3))
    this.list = new InstanceList(this.geometry, PIECE_ATTRIBUTES, capacity)
  }
}

/** The ground of a town in two draws: pieces with a kerb or a bank in them, and flat ones. */
export class Floor {
  readonly meshes: Mesh[]
  readonly tiles: TileTree
  readonly uniforms = createFloorUniforms()
  readonly #shaped = new Pieces(PIECE_CELLS, NEAR_PIECES)
  readonly #flat = new Pieces(1, NEAR_PIECES + 4 * ATLAS_LAYERS)
  readonly #surrounds: Tile[]
  /** What `draw` was given. As an argument it would be boxed for each piece. */
  #level = 0.5
  readonly #plain = { ...PLAIN_TURF, color: new Color(PLAIN_TURF.color), dryColor: new Color(PLAIN_TURF.dryColor) }

  constructor(
    private readonly stage: Stage,
    survey: Survey,
    deadline: Deadline,
  ) {
    this.tiles = new TileTree(survey, deadline)
    const material = createFloorMaterial(stage.uniforms, this.uniforms, this.tiles.texture)
    this.meshes = [this.#shaped, this.#flat].map(({ geometry }) => new Mesh(geometry, material))
    // Four squares in a pinwheel round the root.
    const { x, z, size } = this.tiles.root
    const side = size + SURROUNDS
    const corners = [
      [x, z - side],
      [x + size, z],
      [x + size - side, z + size],
      [x - side, z + size - side],
    ]
    this.#surrounds = corners.map(([west, north]) => new Tile(west, north, side, BLANK))
  }

  /** Lists this frame's pieces. */
  draw(level: number): void {
    const { chosen, count } = this.tiles
    const alone = !this.stage.world.scope.ground.present
    this.uniforms.ground.value.set(level, alone ? 1 : 0)
    this.#level = level
    this.#matchTurf()
    this.#shaped.count = this.#flat.count = 0
    for (let i = 0; i < count; i++) if (alone || chosen[i].slot !== BLANK) this.#addTile(chosen[i])
    if (alone) for (const tile of this.#surrounds) this.#addTile(tile)
    this.#shaped.list.commit(this.#shaped.count)
    this.#flat.list.commit(this.#flat.count)
  }

  /** Takes the colours of the field that grows under the camera, or else the terrain's. */
  #matchTurf(): void {
    const { view, world } = this.stage
    const { covers, turf } = world.scope.ground
    let field: GroundCover | null = null
    for (const cover of covers) if (!field && contains(cover.bounds, view.position.x, view.position.z)) field = cover
    const { color, dryColor, dryness } = field ?? turf ?? this.#plain
    this.uniforms.color.value.copy(color)
    this.uniforms.dryColor.value.copy(dryColor)
    this.uniforms.turf.value.set(dryness, field?.reach ?? 0)
  }

  #addTile(tile: Tile): void {
    const { position } = this.stage.view
    const across = distanceToSquare(position.x, position.z, tile.x, tile.z, tile.size)
    const near = across ** 2 + (position.y - this.#level) ** 2 < RELIEF_FADE[1] ** 2
    if (!near || tile.size > FINEST || tile.relief === 0) return this.#add(tile, WHOLE)
    for (let piece = 0; piece < PIECES ** 2; piece++) this.#add(tile, piece)
  }

  #add(tile: Tile, piece: number): void {
    const { view } = this.stage
    const level = this.#level
    const whole = piece === WHOLE
    const size = whole ? tile.size : FINEST / PIECES
    const x = tile.x + (whole ? 0 : (piece % PIECES) * size)
    const z = tile.z + (whole ? 0 : Math.floor(piece / PIECES) * size)
    // A corner moves by less than a metre to lie on a kerb.
    if (!view.sees(x - 1, z - 1, size + 2, level - WATER_DEPTH, level)) return
    const shaped =
      !whole &&
      tile.relief & (1 << piece) &&
      distanceToSquare(view.position.x, view.position.z, x, z, size) < RELIEF_FADE[1]
    const pieces = shaped ? this.#shaped : this.#flat
    const { data } = pieces.list
    const out = pieces.count++ * PIECE_ATTRIBUTES.length * 4
    data[out] = x - view.origin.x
    data[out + 1] = z - view.origin.z
    data[out + 2] = size
    data[out + 3] = tile.slot
    data[out + 4] = tile.x - view.origin.x
    data[out + 5] = tile.z - view.origin.z
    data[out + 6] = tile.size / TILE_CELLS
    data[out + 7] = pieces === this.#shaped ? 1 : 0
  }
}
