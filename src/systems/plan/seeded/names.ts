import type { RandomStream } from '../../base/random.js'
import type { PlaceKind } from '../plan.js'

const WORDS = {
  plant: 'Bramble Sorrel Teasel Quince Medlar Yarrow Tansy Damson Burdock Sloe Comfrey Larch Vetch Borage Mallow Sedge',
  creature: 'Heron Stoat Newt Curlew Dormouse Wren Hare Moth Pike Linnet Gander Vole Plover Marten Snipe Tortoise',
  thing: 'Kettle Ladle Thimble Lantern Bobbin Anvil Sundial Bellows Barrow Spindle Trivet Inkwell',
  manner: 'Drowsy Crooked Patient Tardy Muddy Gilded Solemn Bashful Dappled Wayward Nimble Idle',
  shop: 'Books Bakery Flowers Grocer Records Hardware Toys Cycles Cheese Shoes Antiques Hats Maps Prints Sweets Wool',
  cafe: 'Café Coffee Tearoom Espresso Buns',
  restaurant: 'Kitchen Bistro Noodles Grill Dumplings Canteen',
  service: 'Barber Laundry Optician Tailor Chemist Repairs Dentist',
  venue: 'Hall Rooms Ballroom',
} as const

/** An invented name for a sign. */
export function nameOf(kind: Exclude<PlaceKind, 'home'>, random: RandomStream): string {
  const word = (list: keyof typeof WORDS): string => random.pick(WORDS[list].split(' '))
  if (kind === 'pub')
    return random.next() < 0.5 ? `The ${word('manner')} ${word('creature')}` : `${word('creature')} & ${word('thing')}`
  if (kind === 'venue') return `The ${word('thing')} ${word('venue')}`
  return `${word(random.pick(['plant', 'plant', 'creature', 'thing'] as const))} ${word(kind)}`
}
