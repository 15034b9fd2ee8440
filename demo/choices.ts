import type { Look, WeatherKind } from 'backlot'

export const WEATHERS: WeatherKind[] = ['clear', 'overcast', 'rain', 'storm', 'snow', 'fog']
export const LOOKS: Look[] = ['film', 'neutral', 'dusk', 'noir', 'bleach', 'focus', 'crt']
