'use client'

export { Actor, type ActorHandle, type ActorProps } from './components/Actor.js'
export { Attach, type AttachProps } from './components/Attach.js'
export { BandGig, type BandGigProps, type GigHandle } from './components/BandGig.js'
export { Captions, type CaptionsProps } from './components/Captions.js'
export { ContactShadow, type ContactShadowProps } from './components/ContactShadow.js'
export { Crowd, type CrowdProps, type PersonEvent } from './components/Crowd.js'
export { Film, type FilmHandle, type FilmProps } from './components/Film.js'
export { FlightDirector, type FlightDirectorProps } from './components/FlightDirector.js'
export { FlightPath, type FlightPathHandle, type FlightPathProps } from './components/FlightPath.js'
export { FollowCamera, type FollowCameraHandle, type FollowCameraProps } from './components/FollowCamera.js'
export { GrassField, type GrassFieldHandle, type GrassFieldProps } from './components/GrassField.js'
export { Interior, type InteriorHandle, type InteriorProps } from './components/Interior.js'
export { Megacity, type MegacityProps } from './components/Megacity.js'
export { Location, type LocationProps } from './components/Location.js'
export { Obstacle, type ObstacleProps } from './components/Obstacle.js'
export { Player, type PlayerHandle, type PlayerProps } from './components/Player.js'
export { Pursuit, type PursuitProps } from './components/Pursuit.js'
export { ScreenGrade, type ScreenGradeProps } from './components/ScreenGrade.js'
export { Shelter, type ShelterProps } from './components/Shelter.js'
export { Sky, type SkyProps } from './components/Sky.js'
export { Terrain, type TerrainProps } from './components/Terrain.js'
export { TouchControls, type TouchControlsProps } from './components/TouchControls.js'
export { Town, type TownProps } from './components/Town.js'
export { Trampler, type TramplerProps } from './components/Trampler.js'
export { Weather, type WeatherProps } from './components/Weather.js'
export { World, type WorldProps } from './components/World.js'
export { WorldCanvas, type WorldCanvasProps } from './components/WorldCanvas.js'
export { WorldProvider, type WorldProviderProps } from './components/WorldProvider.js'
export { WorldStats, type WorldStatsProps } from './components/WorldStats.js'
export { useAction, type ActionHandlers } from './hooks/useAction.js'
export { useActions } from './hooks/useActions.js'
export { useAnimator } from './hooks/useAnimator.js'
export { useBeat, type BeatHandler } from './hooks/useBeat.js'
export { useCalm } from './hooks/useCalm.js'
export { useContactShadow, type ContactShadowOptions } from './hooks/useContactShadow.js'
export { useCrowd, type CrowdHandle } from './hooks/useCrowd.js'
export { useDirector, useSpeed, type DirectorHandle } from './hooks/useDirector.js'
export { useEvent } from './hooks/useEvent.js'
export { useFilm } from './hooks/useFilm.js'
export { useGround } from './hooks/useGround.js'
export { useInput } from './hooks/useInput.js'
export { useModalInput } from './hooks/useModalInput.js'
export { useOccupancy } from './hooks/useOccupancy.js'
export { useQuality, type QualityHandle } from './hooks/useQuality.js'
export { useReaction } from './hooks/useReaction.js'
export { useThreat } from './hooks/useThreat.js'
export { useTick, type UseTickOptions } from './hooks/useTick.js'
export { useTrampler, type TramplerOptions } from './hooks/useTrampler.js'
export { useWeather } from './hooks/useWeather.js'
export { useWorld } from './hooks/useWorld.js'
export { useWorldStatus } from './hooks/useWorldStatus.js'
export { useWorldUniforms } from './hooks/useWorldUniforms.js'
export type { Grade, WorldUniforms } from './shaders/index.js'
export {
  actionsOf,
  BacklotError,
  composeItinerary,
  createRenderer,
  createWorld,
  DEFAULT_GRAMMAR,
  DEFAULT_PAD_BINDINGS,
  defineActions,
  describeClip,
  disposeModel,
  FIXED_STEP,
  ImageMap,
  loadImageMap,
  loadModel,
  parseCube,
  PHASES,
  planTown,
  PLAYER_ACTIONS,
  QUALITY_PRESETS,
  readItinerary,
  readRig,
  readUrlOptions,
  retarget,
  spotFromDegrees,
  THREAT_TABLE,
  townFromGeoJSON,
} from './systems/index.js'
export type {
  Act,
  Action,
  ActionHandle,
  ActionMap,
  ActionName,
  Actions,
  Activity,
  AimOptions,
  Animator,
  AnimatorEvents,
  AnimatorOptions,
  Antialias,
  Area,
  Attraction,
  AudioSource,
  Backend,
  BandMember,
  BandPlayer,
  Beat,
  Behaviour,
  Bench,
  Binding,
  BoneMap,
  Building,
  Cancellable,
  CaptionLine,
  CaptionSpeaker,
  CastMember,
  Climate,
  ClipDescription,
  ClipDetails,
  ClipFile,
  ClipInfo,
  ClipSource,
  Clock,
  ComposeOptions,
  Conditions,
  Conductor,
  Conflict,
  Control,
  CrowdArea,
  CrowdStats,
  CubeLut,
  Cue,
  Degrees,
  DepthOfField,
  DroppedTrack,
  Effect,
  Envelope,
  ErrorHandler,
  EventKind,
  EventKinds,
  EventOf,
  FilmBeat,
  FilmState,
  FocusTarget,
  Followed,
  GeoJSONOptions,
  Grammar,
  GrassPreset,
  GrassStats,
  Ground,
  GroundHit,
  Guest,
  Heightfield,
  HeightfieldOptions,
  HeightFunction,
  HumanBone,
  Identity,
  ImagePixels,
  ImageSource,
  IndoorPerson,
  Input,
  InputDevice,
  InputRecorder,
  InputReplay,
  InputState,
  InputVector,
  InteriorMark,
  InteriorMarks,
  Itinerary,
  Joint,
  Keymap,
  LayerName,
  Layout,
  LimbEnd,
  LineUp,
  LoadModelOptions,
  Look,
  Manoeuvre,
  ManoeuvreKind,
  MapNote,
  MapPlan,
  MapReport,
  Meaning,
  Model,
  ModelSource,
  Multipliers,
  Occupancy,
  Occupant,
  OpeningSpan,
  PadBindings,
  PadBindingsOptions,
  Person,
  Phase,
  Place,
  PlaceKind,
  PlanTownOptions,
  Platform,
  PlayOptions,
  Point,
  Press,
  Quality,
  QualityPreset,
  QueueOptions,
  RandomStream,
  RawPad,
  ReachOptions,
  Rebinding,
  RebindOptions,
  Rebound,
  Region,
  RendererOptions,
  Retargeted,
  RetargetOptions,
  RetargetReport,
  Rig,
  RigOptions,
  Role,
  Room,
  RoomKind,
  RootMotion,
  RumbleOptions,
  SamplerOptions,
  Scope,
  Section,
  Seed,
  SendResult,
  ShadowKind,
  Shot,
  ShotKind,
  Spectator,
  Speed,
  Spot,
  Street,
  StreetKind,
  Subjects,
  ThreatRow,
  ThreatState,
  Tick,
  TouchButton,
  TownPlan,
  TransitionKind,
  UrlOptions,
  VirtualDevice,
  WalkableStreet,
  WeatherKind,
  WeatherState,
  WeatherValues,
  WorldEvent,
  WorldEvents,
  WorldHandle,
  WorldOptions,
  WorldStatus,
} from './systems/index.js'
