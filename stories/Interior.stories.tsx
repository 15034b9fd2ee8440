import type { Meta, StoryObj } from '@storybook/react-vite'
import { Crowd, Interior, planTown, Player, Town } from 'backlot'
import { WEATHERS } from '../demo/choices.js'
import { Gallery, MARKS } from './interior/Gallery.js'
import { Outdoors, type Day } from './support/Outdoors.js'
import { slider } from './support/controls.js'

interface Furnished extends Day {
  name?: string
  seed: number
}

const TRADES = 'Books Bakery Flowers Grocer Cheese Records Toys Sweets Shoes Hats Wool Antiques Hardware Wine'.split(
  ' ',
)

export default {
  title: 'Interior',
  argTypes: {
    hour: slider(0, 24, 0.05),
    weather: { control: 'select', options: WEATHERS },
    name: { control: 'select', options: TRADES },
    seed: slider(0, 50, 1),
  },
} satisfies Meta

export const Shop: StoryObj<Furnished> = {
  args: { hour: 15, weather: 'clear', name: 'Grocer', seed: 1 },
  parameters: { orbit: false, camera: { fov: 60 }, shotTime: 1 },
  render: ({ name, seed, ...day }) => (
    <Outdoors {...day}>
      <Interior place="shop" name={name} seed={seed} />
      <Player position={[1.4, 2.4]} heading={0.05} />
    </Outdoors>
  ),
}

export const Cafe: StoryObj<Furnished> = {
  args: { hour: 9, weather: 'clear', seed: 2 },
  parameters: { orbit: false, camera: { fov: 60 }, shotTime: 1 },
  render: ({ seed, ...day }) => (
    <Outdoors {...day}>
      <Interior place="cafe" seed={seed} />
      <Player position={[0.5, 2.8]} heading={-0.1} />
    </Outdoors>
  ),
}

export const Pub: StoryObj<Furnished> = {
  args: { hour: 21, weather: 'rain', seed: 1 },
  parameters: { orbit: false, camera: { fov: 60 }, shotTime: 1 },
  render: ({ seed, ...day }) => (
    <Outdoors {...day}>
      <Interior place="pub" seed={seed} />
      <Player position={[0, 2.4]} heading={2.2} />
    </Outdoors>
  ),
}

const plan = planTown({ seed: 7 })
const [shop] = plan
  .places!.filter(({ kind }) => kind === 'shop')
  .toSorted((a, b) => Math.hypot(...a.door) - Math.hypot(...b.door))
/** A point some metres to the side of its door, and in from it. */
const byDoor = (aside: number, inward: number): [number, number] => [
  shop.door[0] + aside * Math.cos(shop.facing) + inward * Math.sin(shop.facing),
  shop.door[1] - aside * Math.sin(shop.facing) + inward * Math.cos(shop.facing),
]

export const InATown: StoryObj<Day> = {
  args: { hour: 17.5, weather: 'rain' },
  parameters: { orbit: false, camera: { fov: 60 }, shotTime: 2 },
  render: (day) => (
    <Outdoors {...day}>
      <Town plan={plan}>
        <Crowd />
      </Town>
      <Player position={byDoor(0.3, -1.5)} heading={shop.facing + Math.PI - 0.15} />
    </Outdoors>
  ),
}

export const YourOwnRoom: StoryObj<Day> = {
  args: { hour: 14, weather: 'rain' },
  parameters: { orbit: false, camera: { fov: 60 }, shotTime: 1 },
  render: (day) => (
    <Outdoors {...day}>
      <Town plan={plan}>
        <Crowd />
        <Interior place={shop.id} marks={MARKS}>
          {(room) => <Gallery room={room} />}
        </Interior>
      </Town>
      <Player position={byDoor(0.3, 3.6)} heading={shop.facing + Math.PI} />
    </Outdoors>
  ),
}
