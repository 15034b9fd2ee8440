import {
  createWorld,
  GrassField,
  Player,
  readUrlOptions,
  ScreenGrade,
  Sky,
  Terrain,
  WorldCanvas,
  WorldProvider,
  type PlayerHandle,
} from 'backlot'
import { useRef, useState } from 'react'
import { Lantern } from './Lantern'
import { Pines } from './Pines'
import { useLanterns } from './useLanterns'
import { besidePath, heightAt, isMeadow, LANTERNS, WATER_LEVEL } from './valley'

const world = createWorld({ seed: 7 })

export function Game() {
  return (
    <WorldProvider world={world}>
      <Valley />
    </WorldProvider>
  )
}

function Valley() {
  const player = useRef<PlayerHandle>(null)
  const lit = useLanterns(LANTERNS, () => player.current?.position)
  const count = lit.filter(Boolean).length
  const [hero, setHero] = useState('')

  return (
    <>
      <WorldCanvas {...readUrlOptions()} fallback={<p className="loading">Growing the valley…</p>}>
        {/* The sun sinks with each lantern. */}
        <Sky hour={17.9 + count * 0.22} />
        <Terrain heightAt={heightAt} />
        <GrassField accept={isMeadow} flowers />
        <mesh position-y={WATER_LEVEL} rotation-x={-Math.PI / 2}>
          <circleGeometry args={[26]} />
          <meshStandardMaterial color="#35707f" roughness={0.3} />
        </mesh>
        <Pines />
        {LANTERNS.map((at, i) => (
          <Lantern key={i} at={at} lit={lit[i]} />
        ))}
        <Player
          ref={player}
          model="hero.glb"
          height={1.7}
          position={besidePath(0)}
          heading={-1.4}
          onLoad={() => setHero('Playing as public/hero.glb.')}
          onError={() => setHero('public/hero.glb did not load, so you are a built-in person.')}
        />
        <ScreenGrade />
      </WorldCanvas>
      <header>
        <h1>Lamplighter</h1>
        <p role="status">{count < lit.length ? `${count} of ${lit.length} lanterns lit` : 'All lit. Good night!'}</p>
      </header>
      <footer>
        <p>WASD moves, Shift sprints, Space jumps.</p>
        <p>{hero}</p>
      </footer>
    </>
  )
}
