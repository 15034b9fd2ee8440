export type { Backend, Quality, StatusStore, WorldStatus } from '../stores/status.js'
export type { EventKind, EventKinds, EventOf, WorldEvent } from '../stores/events.js'
export type { InputDevice, InputState } from '../stores/input.js'
export type { SettingsState } from '../stores/settings.js'
export { THREAT_TABLE, type Multipliers, type ThreatRow, type ThreatState } from '../stores/threat.js'
export type { Conditions, WeatherKind, WeatherState, WeatherStore, WeatherValues } from '../stores/weather.js'
export { Actions } from './actions/actions.js'
export { actionsOf } from './actions/actionsOf.js'
export type { Binding, Control } from './actions/bindings.js'
export type { Conflict } from './actions/conflicts.js'
export { defineActions, type Action, type ActionMap, type ActionName } from './actions/define.js'
export type { ActionHandle } from './actions/handle.js'
export type { Keymap } from './actions/keymap.js'
export { PLAYER_ACTIONS } from './actions/playerActions.js'
export type { Rebinding, RebindOptions, Rebound } from './actions/rebinder.js'
export { ActorSystem, type ActorSystemOptions } from './actor/actor.js'
export { AnimatorSystem, type AnimatorSystemOptions } from './actor/animatorSystem.js'
export type { ActorOptions, AnimatorOptions } from './actor/options.js'
export type { ClipFile, ClipSource } from './animator/clipSource.js'
export type { AimOptions, Animator, ClipDetails, ReachOptions } from './animator/animator.js'
export type { AnimatorEvents } from './animator/events.js'
export type { ClipInfo } from './animator/library.js'
export type { LimbEnd } from './animator/limbs.js'
export type { LayerName, PlayOptions } from './animator/requests.js'
export { BacklotError, type ErrorHandler } from './base/errors.js'
export type { HeightFunction } from './base/guard.js'
export type { Point } from './base/objectRef.js'
export type { RandomStream } from './base/random.js'
export type { Region } from './base/region.js'
export { CaptionsOverlay } from './captions/captions.js'
export type { CaptionLine, CaptionsOptions, CaptionSpeaker } from './captions/options.js'
export { castClip, castRig } from './cast/castRig.js'
export { CAST_CLIP_NAMES, type CastClipName } from './cast/clips.js'
export { CrowdSystem, type CrowdStats } from './crowd/crowd.js'
export type { Followed } from './crowd/following.js'
export type { CrowdOptions } from './crowd/options.js'
export type {
  Activity,
  Attraction,
  Behaviour,
  CrowdArea,
  Identity,
  Occupancy,
  Occupant,
  Person,
  SendResult,
} from './crowd/sim/types.js'
export { Director, type Cancellable } from './director/director.js'
export { FilmSystem } from './director/film/film.js'
export type { FilmState } from './director/film/filmState.js'
export { LocationSystem, type LocationOptions } from './director/film/location.js'
export type { FilmOptions } from './director/film/options.js'
export { FlightPathSystem } from './director/flight/flightPath.js'
export type { FlightPathOptions } from './director/flight/options.js'
export { FlightDirectorSystem, type FlightDirectorOptions } from './director/flightDirector.js'
export { composeItinerary, type ComposeOptions } from './director/itinerary/compose.js'
export { DEFAULT_GRAMMAR, type Act, type Grammar } from './director/itinerary/grammar.js'
export {
  readItinerary,
  type Cue,
  type FilmBeat,
  type Itinerary,
  type TransitionKind,
} from './director/itinerary/itinerary.js'
export type { Manoeuvre, ManoeuvreKind } from './director/manoeuvres/kinds.js'
export type { Shot, ShotKind } from './director/shots/shot.js'
export type { Subjects } from './director/shots/subjects.js'
export type { Speed } from './director/speed.js'
export type { CastMember } from './figures/models/castLoader.js'
export type { Spectator } from './gig/audience/audience.js'
export type { BandPlayer } from './gig/band/band.js'
export type { BandMember, LineUp } from './gig/band/lineUp.js'
export type { Beat, Section } from './gig/beat.js'
export { GigSystem, type GigSystemOptions } from './gig/gig.js'
export type { AudioSource } from './gig/music/options.js'
export type { GigOptions } from './gig/options.js'
export type { Platform } from './gig/platform.js'
export type { Role } from './gig/stagePlot.js'
export type { QueueOptions } from './gig/street/options.js'
export { InteriorSystem, type InteriorSystemOptions } from './interior/interior.js'
export type { InteriorMark, InteriorMarks } from './interior/marks.js'
export type { InteriorOptions } from './interior/options.js'
export type { IndoorPerson } from './rooms/people/indoorPerson.js'
export type { RoomKind } from './rooms/plan/roomPlan.js'
export type { Room } from './world/room.js'
export { parseCube, type CubeLut } from './grade/cube.js'
export { GradeSystem } from './grade/grade.js'
export type { Effect, Look } from './grade/looks.js'
export type { DepthOfField, GradeOptions } from './grade/options.js'
export { GrassSystem, type GrassStats } from './grass/grass.js'
export type { GrassOptions, GrassPreset } from './grass/options.js'
export type { Ground, GroundHit } from './ground/ground.js'
export type { Heightfield, HeightfieldOptions } from './ground/heightfield.js'
export type { Press } from './input/hub.js'
export { Input, type InputOptions } from './input/input.js'
export type { RawPad, RumbleOptions } from './input/pad.js'
export { DEFAULT_PAD_BINDINGS, type PadBindings, type PadBindingsOptions } from './input/padBindings.js'
export type { InputRecorder, InputReplay } from './input/tape.js'
export type { InputVector } from './input/view.js'
export type { VirtualDevice } from './input/virtual.js'
export { MegacitySystem } from './megacity/megacity.js'
export type { MegacityOptions } from './megacity/options.js'
export { disposeModel, loadModel, type LoadModelOptions, type ModelSource } from './model/loadModel.js'
export type { Model } from './model/model.js'
export type { Obstacle } from './ground/obstacle.js'
export {
  spotFromDegrees,
  townFromGeoJSON,
  type Degrees,
  type GeoJSONOptions,
  type MapNote,
  type MapPlan,
  type MapReport,
} from './plan/geojson/townFromGeoJSON.js'
export type { Layout } from './plan/layout.js'
export type {
  Area,
  Bench,
  Building,
  OpeningSpan,
  Place,
  PlaceKind,
  Spot,
  Street,
  StreetKind,
  TownPlan,
} from './plan/plan.js'
export type { WalkableStreet } from './plan/planOfStreets.js'
export { planTown, type PlanTownOptions } from './plan/planTown.js'
export type { FollowCameraOptions } from './player/cameraOptions.js'
export { FollowCameraSystem } from './player/followCamera.js'
export type { PlayerOptions, PlayerSystemOptions } from './player/options.js'
export { PlayerSystem } from './player/player.js'
export type { PursuitOptions } from './pursuit/options.js'
export { PursuitSystem } from './pursuit/pursuit.js'
export { createRenderer, type RendererOptions } from './renderer/createRenderer.js'
export { QUALITY_PRESETS, type QualityPreset } from './renderer/quality.js'
export { readUrlOptions, type UrlOptions } from './renderer/urlOptions.js'
export { describeClip, type ClipDescription } from './retarget/describe.js'
export type { Meaning } from './retarget/meaning.js'
export type { DroppedTrack, RetargetReport } from './retarget/report.js'
export { retarget, type Retargeted, type RetargetOptions } from './retarget/retarget.js'
export type { RootMotion } from './retarget/rootMotion.js'
export type { BoneMap } from './rig/boneMap.js'
export type { HumanBone } from './rig/humanoid.js'
export type { Joint } from './rig/joint.js'
export { readRig, type Rig, type RigOptions } from './rig/rig.js'
export { SkySystem, type SkyOptions } from './sky/sky.js'
export type { DrawCounts } from './stage/feature.js'
export type { Antialias } from './stage/output.js'
export { Stage } from './stage/stage.js'
export type { StageOptions } from './stage/stageOptions.js'
export type { ShadowKind } from './stage/sunShadow.js'
export { ImageMap, type Channel, type ImagePixels, type SamplerOptions } from './terrain/imageMap.js'
export { loadImageMap, type ImageSource } from './terrain/loadImageMap.js'
export type { TerrainOptions } from './terrain/options.js'
export { TerrainSystem } from './terrain/terrain.js'
export type { TouchButton, TouchOptions } from './touch/options.js'
export { TouchOverlay } from './touch/overlay.js'
export type { TownOptions } from './town/options.js'
export { TownSystem } from './town/town.js'
export { WeatherSystem, type WeatherOptions } from './weather/weather.js'
export type { Envelope } from './world/envelope.js'
export type { Climate } from './world/climate.js'
export { FIXED_STEP, type Clock } from './world/clock.js'
export type { Conductor } from './world/conductor.js'
export { PHASES, type Phase } from './world/phases.js'
export type { Scheduler, Tick, TickOptions } from './world/scheduler.js'
export type { Body, Focus, FocusTarget, PlayerPresence, Scope, ShadowCaster } from './world/scope.js'
export { createWorld, type Seed, type WorldEvents, type WorldHandle, type WorldOptions } from './world/world.js'
export type { Guest } from './world/townspeople.js'
