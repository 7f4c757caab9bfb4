// Made from schema/schema.graphql by `npm run generate`. Do not edit.

/** The input of `actionUndo`. */
export interface ActionUndoInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
  /** Refuse (CONFLICT) unless this is the action about to be undone, which `Campaign.undoable` gives. */
  actionId?: string | null;
}

/** An action was taken back. Only GMs get this; the table gets the changes to its own view. */
export interface ActionUndone extends EventFields {
  __typename: "ActionUndone";
  /** The `actionId` of the events that it takes back. */
  undoneActionId: string;
}

/** Harm that a character has come to. */
export interface Affliction {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
  /** Whose it is. */
  character: { id: string };
  /** What kind of harm. */
  kind: AfflictionKind;
  /** What it is, such as `Broken arm`. */
  name: string;
  /** Whether the character still suffers it. */
  status: AfflictionStatus;
  /** The timer in weeks whose end heals it, if it has one. */
  healing: { id: string } | null;
  /** Whether the caller may spend Purpose to prevent it now, without `ignoreTurnLimit`. */
  canPrevent: boolean;
}

/** An affliction was suffered, prevented or healed. */
export interface AfflictionChanged extends EventFields {
  __typename: "AfflictionChanged";
  /** The character's id. */
  characterId: string;
  /** The affliction's id. */
  afflictionId: string;
}

/** The input of `afflictionHeal`. */
export interface AfflictionHealInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The affliction. */
  afflictionId: string;
}

/** What kind of harm it is. */
export type AfflictionKind = "WOUND" | "SUBDUAL" | "CONVICTION" | "PERSUASION" | "CONDITION";

/** What became of an affliction. */
export interface AfflictionPayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** The affliction as the mutation left it. */
  affliction: Affliction | null;
  /** Its character. */
  character: Character | null;
}

/** The input of `afflictionPrevent`. */
export interface AfflictionPreventInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The affliction. */
  afflictionId: string;
  /** Waive the limit of one point a turn. GMs only. */
  ignoreTurnLimit?: boolean;
}

/** Whether a character still suffers an affliction. */
export type AfflictionStatus = "SUFFERED" | "PREVENTED" | "HEALED";

/** Whose view a webhook gets. */
export type Audience = "GM" | "TABLE" | "MEMBER";

/** One table's game. To anyone who is not a member, it does not exist. */
export interface Campaign {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
  /** Its name. */
  name: string;
  /** An integration's own ids for the campaign, such as `discord:1234`, which `User.campaigns` can look up. Using an id that another campaign of the same GM has is a CONFLICT. */
  externalIds: ReadonlyArray<string>;
  /** The caller, or the member that they act as. */
  me: Member;
  /** The number of the running session, from 1. Null between sessions. */
  sessionNumber: number | null;
  /** Whether any challenge with `conflict` is ACTIVE. */
  inConflict: boolean;
  /** The number of the current turn, from 1. Null outside conflict. */
  turnNumber: number | null;
  /** With it, a player supplies no faces and no result, cancels no check, and rolls none while one of theirs is held. */
  strictDice: boolean;
  /** The largest `times` that a player may give a clock in a challenge. */
  maxImpact: number;
  /** An integration's own object. GMs write it, by `metadataSet`; all read it. */
  metadata: unknown | null;
}

/** The campaign was founded or edited, or its session, conflict or turn changed. */
export interface CampaignChanged extends EventFields {
  __typename: "CampaignChanged";
}

/** The input of `campaignCreate`. */
export interface CampaignCreateInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** Its name. */
  name: string;
  /** An integration's own ids for the campaign, such as `discord:1234`, which `User.campaigns` can look up. Using an id that another campaign of the same GM has is a CONFLICT. */
  externalIds?: ReadonlyArray<string> | null;
}

/** The input of `campaignDelete`. */
export interface CampaignDeleteInput {
  /** The campaign. */
  campaignId: string;
}

/** The input of `campaignMarkRead`. */
export interface CampaignMarkReadInput {
  /** The campaign. */
  campaignId: string;
  /** The cursor of the newest event that the caller has seen, or `Campaign.cursor`. */
  cursor: string;
}

/** A campaign whose read mark was moved. */
export interface CampaignMarkReadPayload {
  /** The campaign. */
  campaign: Campaign;
}

/** What `myEvents` says about a campaign itself. */
export type CampaignNotice = "JOINED" | "LEFT" | "VIEW_CHANGED";

/** The order of a user's campaigns. */
export type CampaignOrder = "CREATED" | "ACTIVITY";

/** What became of a campaign. */
export interface CampaignPayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** The campaign as the mutation left it; null once it is deleted. */
  campaign: Campaign | null;
}

/** The input of `campaignUpdate`. */
export interface CampaignUpdateInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
  /** Its name. */
  name?: string | null;
  /** An integration's own ids for the campaign, such as `discord:1234`, which `User.campaigns` can look up. Using an id that another campaign of the same GM has is a CONFLICT. */
  externalIds?: ReadonlyArray<string> | null;
  /** Off by default. With it, a player supplies no faces and no result, cancels no check, and rolls none while one of theirs is held. */
  strictDice?: boolean | null;
  /** The largest `times` that a player may give a clock in a challenge. 2 by default, and at most 100. */
  maxImpact?: number | null;
}

/** An encounter built of clocks, links and races. A check in it moves them all. */
export interface Challenge {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
  /** Its name. */
  name: string;
  /** The situation. The table can read it once the challenge starts. */
  description: string | null;
  /** An id of the creator's own choosing, which only that member reads back. Null for all others. */
  clientId: string | null;
  /** Where it is in its life. */
  status: ChallengeStatus;
  /** Whether the campaign is in conflict, and counts turns, while it is ACTIVE. */
  conflict: boolean;
  /** Null until it has ENDED. */
  result: ChallengeResult | null;
}

/** A challenge was prepared, started, edited, ended or deleted, or its clocks or races changed. */
export interface ChallengeChanged extends EventFields {
  __typename: "ChallengeChanged";
  /** The challenge's id. */
  challengeId: string;
}

/** A clock of a new challenge. */
export interface ChallengeClockInput {
  /** A temporary name, by which links, races and effects in this input refer to the clock. */
  ref?: string | null;
  /** The clock. */
  clock: ClockSpec;
  /** The `ref`s of clocks to wait for: this clock stays PENDING until each has ended. Cycles are refused. */
  startsAfterRefs?: ReadonlyArray<string> | null;
}

/** The input of `challengeCopy`. */
export interface ChallengeCopyInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The challenge. */
  challengeId: string;
  /** Another campaign of which the caller is a GM. Left out, the same one. */
  campaignId?: string | null;
  /** The copy's name. Left out, the original's. */
  name?: string | null;
}

/** The input of `challengeCreate`. */
export interface ChallengeCreateInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
  /** Its name. */
  name: string;
  /** The situation. The table can read it once the challenge starts. */
  description?: string | null;
  /** Whether the campaign is in conflict, and counts turns, while it is ACTIVE. */
  conflict?: boolean;
  /** An id of your own, of up to 100 characters. You can then use `<campaign id>:client:<clientId>` in place of the new thing's id, even before the response arrives. Reusing a `clientId` is a CONFLICT. */
  clientId?: string | null;
  /** Start it at once. Otherwise it is PREPARED, and unknown to the table. */
  start?: boolean;
  /** Up to 100, in display order. */
  clocks?: ReadonlyArray<ChallengeClockInput> | null;
  /** Races among them. */
  races?: ReadonlyArray<ChallengeRaceInput> | null;
}

/** The input of `challengeDelete`. */
export interface ChallengeDeleteInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The challenge. */
  challengeId: string;
  /** Leave its clocks on the board, in no challenge. Otherwise they are deleted. */
  keepClocks?: boolean;
}

/** The input of `challengeEnd`. */
export interface ChallengeEndInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The challenge. */
  challengeId: string;
  /** How it went. */
  result: ChallengeResult;
}

/** What became of a challenge. */
export interface ChallengePayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** Null where it is deleted or out of the caller's view. */
  challenge: Challenge | null;
}

/** A race of a new challenge. */
export interface ChallengeRaceInput {
  /** Two or more of the challenge's clocks. */
  refs: ReadonlyArray<string>;
  /** What becomes of the others when one ends. */
  mode?: RaceMode;
}

/** How a challenge ended, for the party. */
export type ChallengeResult = "WON" | "LOST" | "MIXED" | "ABANDONED";

/** The input of `challengeStart`. */
export interface ChallengeStartInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The challenge. */
  challengeId: string;
}

/** Where a challenge is in its life. */
export type ChallengeStatus = "PREPARED" | "ACTIVE" | "ENDED";

/** The input of `challengeUpdate`. */
export interface ChallengeUpdateInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The challenge. */
  challengeId: string;
  /** Its name. */
  name?: string | null;
  /** The situation. The table can read it once the challenge starts. */
  description?: string | null;
  /** Whether the campaign is in conflict, and counts turns, while it is ACTIVE. */
  conflict?: boolean | null;
}

/** The input of `chaosGain`. */
export interface ChaosGainInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The character. */
  characterId: string;
  /** The kind of sin. */
  sin: Sin;
  /** Why, for the log. */
  reason?: string | null;
}

/** The input of `chaosShed`. */
export interface ChaosShedInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The character. */
  characterId: string;
  /** How the Chaos is shed. */
  means: Cleansing;
  /** How much. Chaos stops at 0. */
  amount?: number;
  /** Why, for the log. */
  reason?: string | null;
}

/** Someone in the story. The whole table sees their sheet, unless they are secret. */
export interface Character {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
  /** Their name. */
  name: string;
  /** The member who plays them. Null if only GMs do. */
  player: { id: string } | null;
  /** Null for a character of a game that has none. */
  potential: Potential | null;
  /** An integration's own ids for it, such as `foundry:a1b2`. Only a GM sets them. Each must be unique among a campaign's clocks, characters and members. */
  externalIds: ReadonlyArray<string>;
  /** An integration's own object. */
  metadata: unknown | null;
  /** Text that only its player and the GMs read and write. Null for all others. */
  notes: string | null;
  /** An id of the creator's own choosing, which only that member reads back. Null for all others. */
  clientId: string | null;
  /** A secret character has no player. Only GMs know of them, of their clocks and of the checks rolled for them. */
  secret: boolean;
  /** Whether the caller may edit and delete them, roll for them and propose phenomena. */
  canAct: boolean;
  /** Their afflictions, oldest first. */
  afflictions: ReadonlyArray<Affliction>;
}

/** The input of `characterAfflict`. */
export interface CharacterAfflictInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The character. */
  characterId: string;
  /** What kind of harm. */
  kind: AfflictionKind;
  /** What it is. */
  name: string;
  /** Gives the character an OPEN timer of this many weeks, which heals the affliction when it ends. */
  healingWeeks?: number | null;
}

/** Anything on a character's sheet changed. It follows the events that tell what and why. */
export interface CharacterChanged extends EventFields {
  __typename: "CharacterChanged";
  /** The character's id. */
  characterId: string;
}

/** The input of `characterCreate`. */
export interface CharacterCreateInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
  /** Their name. */
  name: string;
  /** Who plays them. A player's character is always their own. */
  playerId?: string | null;
  /** Left out, they have none. */
  potential?: PotentialInput | null;
  /** An integration's own ids for it, such as `foundry:a1b2`. Only a GM sets them. Each must be unique among a campaign's clocks, characters and members. */
  externalIds?: ReadonlyArray<string> | null;
  /** An integration's own object, up to 16 KB. It is merged by top-level key, and null removes a key. */
  metadata?: unknown | null;
  /** Text that only its player and the GMs read and write. */
  notes?: string | null;
  /** An id of your own, of up to 100 characters. You can then use `<campaign id>:client:<clientId>` in place of the new thing's id, even before the response arrives. Reusing a `clientId` is a CONFLICT. */
  clientId?: string | null;
  /** A secret character has no player. Only GMs know of them, of their clocks and of the checks rolled for them. GMs only. */
  secret?: boolean;
}

/** The input of `characterDelete`. */
export interface CharacterDeleteInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The character. */
  characterId: string;
}

/** What became of a character. */
export interface CharacterPayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** The character as the mutation left them; null once deleted. */
  character: Character | null;
}

/** The input of `characterUpdate`. */
export interface CharacterUpdateInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The character. */
  characterId: string;
  /** Their name. */
  name?: string | null;
  /** Who plays them. GMs only. */
  playerId?: string | null;
  /** An integration's own ids for it, such as `foundry:a1b2`. Only a GM sets them. Each must be unique among a campaign's clocks, characters and members. */
  externalIds?: ReadonlyArray<string> | null;
  /** An integration's own object, up to 16 KB. It is merged by top-level key, and null removes a key. */
  metadata?: unknown | null;
  /** Text that only its player and the GMs read and write. */
  notes?: string | null;
  /** A secret character has no player. Only GMs know of them, of their clocks and of the checks rolled for them. Giving them a player reveals them too. GMs only. */
  secret?: boolean | null;
}

/** A check or a project roll. A project roll is for GMs alone unless its clock was OPEN. */
export interface Check {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
  /** Whether it has had its effect. */
  status: CheckStatus;
  /** Who made it; null once they have left. */
  roller: { id: string } | null;
  /** Whose check it is, if anyone's. */
  character: { id: string } | null;
  /** The challenge that it was made in, if any. */
  challenge: { id: string } | null;
  /** The clock of a project roll; otherwise null. */
  project: { id: string } | null;
  /** The roll that stands. */
  roll: Roll;
  /** What the roller rolled with, in the game's own word. */
  approach: string | null;
  /** Whether the table does not know of it: a secret check, or a roll on a project that was not OPEN. */
  secret: boolean;
  /** The clocks named for the check. The table sees a clock here if it knows of the clock, and either a player named it or it was OPEN when it was named. */
  clocks: ReadonlyArray<CheckClock>;
  /** The game's own details, such as position and effect: an object of up to 16 KB, for all who see the check. */
  metadata: unknown | null;
  /** Whether it moves only the clocks that it names, as a reaction or a fortune roll does. */
  onlyNamed: boolean;
  /** How often Ether has rerolled it. */
  rerollCount: number;
  /** Whether it is a PERFECT project roll, which earns another in the same downtime. */
  earnsAnotherRoll: boolean;
  /** Whether the caller may resolve it now. They may then cancel it too, unless `strictDice` forbids that. */
  canResolve: boolean;
  /** Whether the caller may spend its character's Ether on it now. */
  canReroll: boolean;
}

/** The input of `checkCancel`. */
export interface CheckCancelInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** A HELD check. */
  checkId: string;
}

/** A held check was resolved or cancelled, or a check changed in some other way than by a roll. */
export interface CheckChanged extends EventFields {
  __typename: "CheckChanged";
  /** The check's id. */
  checkId: string;
  /** As it is now; null where it has left the caller's view. */
  check: { id: string; status: CheckStatus; character: { id: string } | null; roll: Roll } | null;
}

/** A clock that was named for a check. */
export interface CheckClock {
  /** The clock. */
  clock: { id: string };
  /** The impact: a multiplier for the clock's ticks. A GM may give 0 to leave the clock out. */
  times: number;
  /** Whether a success restores it. */
  holdBack: boolean;
}

/** A clock to put in play in a check. Its kind, or its `ticksOn`, decides which results tick it. */
export interface CheckClockInput {
  /** An ACTIVE clock. A player may name those of the challenge, and those that they may tick. */
  clockId: string;
  /** The impact: a multiplier for the clock's ticks. For a player in a challenge, at most the campaign's `maxImpact`. A GM may give 0 to leave the clock out. */
  times?: number;
  /** The faces that a tabletop rolled: one list for each roll of a pool. Left out, the server rolls. A player may give them only for an OPEN pool. */
  dice?: ReadonlyArray<ReadonlyArray<number>> | null;
  /** For a THREAT: a success restores it by `times`, and a failure ticks it once. */
  holdBack?: boolean;
}

/** What became of a check. */
export interface CheckPayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** Null where it is out of the caller's view. */
  check: Check | null;
}

/** The input of `checkReroll`. */
export interface CheckRerollInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** A HELD check. */
  checkId: string;
  /** The new faces, as many as before, or a result. Left out, the server rolls. */
  roll?: RollInput | null;
  /** Waive the limit of one point a turn. GMs only. */
  ignoreTurnLimit?: boolean;
}

/** The input of `checkResolve`. */
export interface CheckResolveInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** A HELD check. */
  checkId: string;
  /** Replaces the clocks named at the roll. A player cannot replace clocks that a GM named. */
  clocks?: ReadonlyArray<CheckClockInput> | null;
}

/** A check's result, worst first. Each threat d8 that shows 7 or 8 lowers it a step, unless it is PERFECT. */
export type CheckResult = "DIRE" | "BOTCHED" | "MESSY" | "GOOD" | "PERFECT";

/** The input of `checkRoll`. */
export interface CheckRollInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
  /** The dice. */
  roll: RollInput;
  /** Who rolls. A player may name only their own character. */
  characterId?: string | null;
  /** An ACTIVE challenge. All its PRESSURE and THREAT clocks are then in play, secret ones too; and so is its one OBSTACLE, GOAL or PROGRESS clock, unless the check names such a clock or holds a threat back. */
  challengeId?: string | null;
  /** The clocks to put in play. */
  clocks?: ReadonlyArray<CheckClockInput> | null;
  /** Move no clock until `checkResolve`, to allow a reroll. By default, a check is held if its character could spend Ether. */
  hold?: boolean | null;
  /** What the roller rolls with, in the game's own word, such as `Skirmish`. */
  approach?: string | null;
  /** Only GMs and the roller know of the check. Others see only its effect on things that they can see. A GM's secret check is held only if `hold` is true. */
  secret?: boolean;
  /** The game's own details, such as position and effect: an object of up to 16 KB, for all who see the check. */
  metadata?: unknown | null;
  /** With it, it moves only the clocks that it names, as a reaction or a fortune roll does. A player who sets this may name no clocks. */
  onlyNamed?: boolean;
}

/** A check was rolled or rerolled. */
export interface CheckRolled extends EventFields {
  __typename: "CheckRolled";
  /** The check's id. */
  checkId: string;
  /** As it is now; null where it has left the caller's view. */
  check: { id: string; status: CheckStatus; character: { id: string } | null; roll: Roll } | null;
  /** The dice as they fell. */
  roll: Roll;
}

/** Whether a check has had its effect. */
export type CheckStatus = "HELD" | "RESOLVED" | "CANCELLED";

/** The four ways to shed Chaos. */
export type Cleansing = "CONTRITION" | "ABSOLUTION" | "EXPOSURE" | "PONTUS_EVENT";

/** A track that fills or a dice pool that drains. When it ends, its outcome happens. */
export interface Clock {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
  /** Its name. */
  name: string;
  /** What it stands for. */
  kind: ClockKind;
  /** Whether it is a pool or a track, which follows from its kind. */
  form: ClockForm;
  /** Where it is in its life. */
  status: ClockStatus;
  /** How much of it the table sees. */
  visibility: Visibility;
  /** For drawing it, such as `#aa3355`; null for the front end's choice. */
  color: string | null;
  /** The latest 100, oldest first. */
  hints: ReadonlyArray<Hint>;
  /** Null unless it is DISCARDED. */
  discardReason: DiscardReason | null;
  /** Who it is about. Their player may move it only with `ownerMayTick`. */
  character: { id: string } | null;
  /** The challenge that it is part of. */
  challenge: Challenge | null;
  /** An integration's own ids for it, such as `foundry:a1b2`. Only a GM sets them. Each must be unique among a campaign's clocks, characters and members. */
  externalIds: ReadonlyArray<string>;
  /** An id of the creator's own choosing, which only that member reads back. Null for all others. */
  clientId: string | null;
  /** What it is, for whoever knows of it. */
  description: string | null;
  /** Labels to sort it by. See `Campaign.tags`. */
  tags: ReadonlyArray<string>;
  /** The clock's undecided race, or else its latest, among those that the caller sees. RaceChanged reports changes to it. */
  race: Race | null;
  /** Rises whenever the caller's view of it changes, and only then. See `expectedVersion`. */
  version: number;
  /** Whether the caller may tick or push it now. */
  canTick: boolean;
  /** Whether the caller may restore it now. */
  canRestore: boolean;
  /** Whether the caller may make a project roll on it now. */
  canRollProject: boolean;
  /** Whether the caller may pause and resume it. */
  canPause: boolean;
  /** Whether the caller may edit, discard and delete it. */
  canEdit: boolean;
  /** How far it has run. Null for the table unless the clock is OPEN, or shared with the caller. */
  progress: Progress | null;
  /** What happens when it ends. A COUNTER has none. Null for the table unless the clock is OPEN, or shared with the caller. */
  outcome: string | null;
  /** What sets it apart, such as `Armoured`. Null for the table unless the clock is OPEN, or shared with the caller. */
  traits: ReadonlyArray<string> | null;
  /** `triggerFire` with any of these ticks it. Null for the table unless the clock is OPEN, or shared with the caller. */
  triggers: ReadonlyArray<string> | null;
  /** What a timer counts, if anything. Null for the table unless the clock is OPEN, or shared with the caller. */
  unit: TimeUnit | null;
  /** Whether it empties and runs again each time that it ends. Null for the table unless the clock is OPEN, or shared with the caller. */
  repeats: boolean | null;
  /** Whether every player may tick, push and restore it. Null for the table unless the clock is OPEN, or shared with the caller. */
  playersMayTick: boolean | null;
  /** Whether the player of its character may move it. Null for the table unless the clock is OPEN, or shared with the caller. */
  ownerMayTick: boolean | null;
  /** An integration's own object. Null for the table unless the clock is OPEN, or shared with the caller. */
  metadata: unknown | null;
  /** The lowest that `filled` goes: 0 for every kind but COUNTER. Null for the table unless the clock is OPEN, or shared with the caller. */
  minimum: number | null;
  /** How each result of a check ticks it; null where its kind decides. Null for the table unless the clock is OPEN, or shared with the caller. */
  ticksOn: ReadonlyArray<ResultTicks> | null;
  /** Whether a repeating track keeps the marks that were left over. Null for the table unless the clock is OPEN, or shared with the caller. */
  carryOver: boolean | null;
  /** What a repeating clock's size changes by after each ending. Null for the table unless the clock is OPEN, or shared with the caller. */
  sizeStep: number | null;
  /** When it ticks by itself, if it does. Null for the table unless the clock is OPEN, or shared with the caller. */
  realTime: RealTime | null;
  /** Whether time is stopped for it: real time, `timePass` and turns. Null for the table unless the clock is OPEN, or shared with the caller. */
  paused: boolean | null;
  /** The members who see it as if it were OPEN, while it is HIDDEN or SECRET. Always null for the table. */
  sharedWith: ReadonlyArray<{ id: string }> | null;
  /** What it sets off, in order. Always null for the table. */
  effects: ReadonlyArray<Effect> | null;
  /** Things that the GM might have it do. Always null for the table. */
  gmActions: ReadonlyArray<string> | null;
  /** The GM's notes. Always null for the table. */
  notes: string | null;
  /** Whether a HIDDEN or SECRET clock becomes OPEN when it ends. Null for all but GMs, and the player who created a private clock. */
  revealOnEnd: boolean | null;
  /** It starts when these have ended. Always null for the table. */
  startsAfter: ReadonlyArray<{ id: string }> | null;
  /** Whether the first of `startsAfter` to end starts it, and not the last. Always null for the table. */
  startsAfterAny: boolean | null;
  /** Whether it is in play in every check of the campaign, or of its challenge. Always null for the table. */
  alwaysInPlay: boolean | null;
  /** Whether it is always in play, but only in its character's checks. Always null for the table. */
  onlyOwnChecks: boolean | null;
  /** The result that its end gives its challenge, if any. Always null for the table. */
  endsChallenge: ChallengeResult | null;
  /** Its exact odds. Null for a COUNTER, and for a PROJECT, whose ticks depend on who rolls. Null for the table unless the clock is OPEN, or shared with the caller. */
  forecast: Forecast | null;
}

/** A clock came into the caller's view: created or, for the table, started or no longer secret. */
export interface ClockAdded extends EventFields {
  __typename: "ClockAdded";
  /** The clock's id. */
  clockId: string;
  /** Its name then. */
  clockName: string;
  /** The clock goes right after this one on the board. Null means that it goes first. */
  afterClockId: string | null;
}

/** A clock was edited, restored, started, discarded, revealed or reset. */
export interface ClockChanged extends EventFields {
  __typename: "ClockChanged";
  /** The clock's id. */
  clockId: string;
  /** Its name then. */
  clockName: string;
  /** Its progress before, if the caller could see it. */
  previous: Progress | null;
  /** Its progress after, if the caller could see it. */
  current: Progress | null;
  /** The reason that the caller gave, if any. */
  reason: string | null;
  /** The fields of Clock that changed in the caller's view, apart from changes that the action's other events report. Null for events stored before this field existed. */
  fields: ReadonlyArray<string> | null;
}

/** The input of `clockCreate`. */
export interface ClockCreateInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
  /** The clock. */
  clock: ClockSpec;
  /** A challenge to put it in. GMs only. */
  challengeId?: string | null;
  /** Unfinished clocks to wait for: it is PENDING until each has ended. GMs only. */
  startsAfterIds?: ReadonlyArray<string> | null;
}

/** The input of `clockDelete`. */
export interface ClockDeleteInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
}

/** The input of `clockDiscard`. */
export interface ClockDiscardInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
  /** Left out: COMPLETED for one that has ended, and otherwise ABANDONED. */
  reason?: DiscardReason | null;
}

/** The input of `clockEnd`. */
export interface ClockEndInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
  /** Why, for the history. Only those who see the clock's progress see it. */
  reason?: string | null;
}

/** A clock's last box was marked, its last die dropped, or a GM ended it. */
export interface ClockEnded extends EventFields {
  __typename: "ClockEnded";
  /** The clock's id. */
  clockId: string;
  /** Its name then. */
  clockName: string;
  /** What happens. Null for the table where the clock stayed HIDDEN. */
  outcome: string | null;
  /** The reason that the caller gave, if any. */
  reason: string | null;
}

/** How a clock counts. */
export type ClockForm = "POOL" | "TRACK";

/** The input of `clockHint`. */
export interface ClockHintInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
  /** What to tell the table. */
  text: string;
}

/** The GM gave a hint about a clock. */
export interface ClockHinted extends EventFields {
  __typename: "ClockHinted";
  /** The clock's id. */
  clockId: string;
  /** Its name then. */
  clockName: string;
  /** The hint. */
  text: string;
}

/** What a clock stands for. `Query.clockKinds` has each one's sizes and uses. */
export type ClockKind = "OBSTACLE" | "PRESSURE" | "RESOURCE" | "TIMER" | "GOAL" | "PROJECT" | "PROGRESS" | "THREAT" | "COUNTER";

/** The input of `clockMove`. */
export interface ClockMoveInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
  /** The clock goes right after this one. If left out, the clock goes first. */
  afterClockId?: string | null;
}

/** The input of `clockPause`. */
export interface ClockPauseInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
  /** False resumes it. */
  paused?: boolean;
}

/** What became of a clock. */
export interface ClockPayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** The clock as the mutation left it; null where it is deleted or out of the caller's view. */
  clock: Clock | null;
}

/** The input of `clockPush`. */
export interface ClockPushInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
  /** Why, for the history. Only those who see the clock's progress see it. */
  reason?: string | null;
}

/** A clock left the caller's view. The event is the same whether the clock was deleted or made secret. */
export interface ClockRemoved extends EventFields {
  __typename: "ClockRemoved";
  /** The clock's id. */
  clockId: string;
  /** Its name then. */
  clockName: string;
}

/** The input of `clockRestore`. */
export interface ClockRestoreInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
  /** Boxes to clear, dice to add, or what to take off a COUNTER. */
  amount?: number;
  /** Why, for the history. Only those who see the clock's progress see it. */
  reason?: string | null;
  /** Refuse (CONFLICT) unless the clock's `version` is still this. */
  expectedVersion?: number | null;
  /** Refuse (NOT_ENOUGH) unless the whole amount fits, as when spending a resource. Under the table's view, allowed only for an OPEN clock. */
  exact?: boolean;
}

/** The input of `clockSet`. */
export interface ClockSetInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
  /** The new value, from the clock's minimum to its size. For a hidden clock under the table's view, a value out of that range is clamped, not refused. */
  filled: number;
  /** Why, for the history. Only those who see the clock's progress see it. */
  reason?: string | null;
  /** Refuse (CONFLICT) unless the clock's `version` is still this. */
  expectedVersion?: number | null;
}

/** A new clock. By default it is an empty, OPEN clock of kind PROGRESS, with its kind's size and outcome. */
export interface ClockSpec {
  /** Up to 100 dice, 1,000 boxes, or 1,000,000 for a COUNTER. To go below the current `filled`, give `filled` too. */
  size?: number | null;
  /** Boxes marked, or dice dropped; a counter's value. */
  filled?: number | null;
  /** What happens when the clock ends. Defaults to its kind's outcome. */
  outcome?: string | null;
  /** How much of it the table sees. GMs only, but a player may create a SECRET one, and later make it OPEN. */
  visibility?: Visibility | null;
  /** Whether the clock becomes OPEN when it ends. True by default, and set by GMs only. On a player's private clock it is false by default, and that player may set it too. */
  revealOnEnd?: boolean | null;
  /** What sets it apart. */
  traits?: ReadonlyArray<string> | null;
  /** Things that the GM might have it do. GMs only. */
  gmActions?: ReadonlyArray<string> | null;
  /** `triggerFire` with any of these ticks it. */
  triggers?: ReadonlyArray<string> | null;
  /** For the GM's eyes. GMs only. */
  notes?: string | null;
  /** What a TIMER counts. */
  unit?: TimeUnit | null;
  /** Empty it and run it again each time that it ends. It cannot race. GMs only. */
  repeats?: boolean | null;
  /** Let every player tick, push and restore it while it is OPEN. GMs only. */
  playersMayTick?: boolean | null;
  /** Who it is about. A player may name only their own character. */
  characterId?: string | null;
  /** When the clock ends, its challenge ends with this result. GMs only. */
  endsChallenge?: ChallengeResult | null;
  /** For drawing it, such as `#aa3355`. */
  color?: string | null;
  /** An integration's own ids for it, such as `foundry:a1b2`. Only a GM sets them. Each must be unique among a campaign's clocks, characters and members. */
  externalIds?: ReadonlyArray<string> | null;
  /** An integration's own object, up to 16 KB. It is merged by top-level key, and null removes a key. */
  metadata?: unknown | null;
  /** What it is. Whoever knows of the clock sees it, even while it is HIDDEN. */
  description?: string | null;
  /** Up to 20 labels of 50 characters, compared ignoring case and outer spaces. Whoever knows of the clock sees them. */
  tags?: ReadonlyArray<string> | null;
  /** A COUNTER's lowest value: 0 by default, down to -1,000,000, and below its size. */
  minimum?: number | null;
  /** Replaces the kind's rule for checks: a result that is not listed moves nothing. Null gives the kind's rule back. Not for a PROJECT. */
  ticksOn?: ReadonlyArray<ResultTicksInput> | null;
  /** Let a repeating track keep the marks that were left over, modulo its size. */
  carryOver?: boolean | null;
  /** Change a repeating clock's size by this after each ending, from -1,000 to 1,000. */
  sizeStep?: number | null;
  /** Put the clock in play in every check of its challenge or, if it has none, of the campaign. Project rolls do not count. GMs only. */
  alwaysInPlay?: boolean | null;
  /** Put it in play in every check of the character that it is about, and in no other unless it is named. GMs only. */
  onlyOwnChecks?: boolean | null;
  /** Let the player of the character that it is about move it, as `playersMayTick` would. GMs only. */
  ownerMayTick?: boolean | null;
  /** Start it when the first of its predecessors ends. GMs only. */
  startsAfterAny?: boolean | null;
  /** Up to 100 members who see it as if it were OPEN, with the rights that they would then have. GMs only, but a player may create a SECRET clock that is shared with exactly themselves. */
  sharedWithIds?: ReadonlyArray<string> | null;
  /** Up to 20 things that it sets off when it ends or reaches a value. They replace its present ones. GMs only. */
  effects?: ReadonlyArray<EffectInput> | null;
  /** Let it tick by itself while it is ACTIVE and not paused. `timePass` and turns then leave it alone. GMs only. */
  realTime?: RealTimeInput | null;
  /** Its name. */
  name: string;
  /** An id of your own, of up to 100 characters. You can then use `<campaign id>:client:<clientId>` in place of the new thing's id, even before the response arrives. Reusing a `clientId` is a CONFLICT. */
  clientId?: string | null;
  /** What it stands for. */
  kind?: ClockKind | null;
  /** Keep it PENDING, even when its challenge starts, until `clockStart` or a link starts it. GMs only. */
  pending?: boolean | null;
}

/** The input of `clockStart`. */
export interface ClockStartInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
}

/** Where a clock is in its life. */
export type ClockStatus = "PENDING" | "ACTIVE" | "ENDED" | "DISCARDED";

/** The input of `clockTick`. */
export interface ClockTickInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
  /** Boxes to mark, or rolls of the pool, up to 100; for a COUNTER, what to add, up to 10,000. */
  times?: number;
  /** The faces that a tabletop rolled: one list for each roll of a pool. Left out, the server rolls. */
  dice?: ReadonlyArray<ReadonlyArray<number>> | null;
  /** Why, for the history. Only those who see the clock's progress see it. */
  reason?: string | null;
  /** Refuse (CONFLICT) unless the clock's `version` is still this. */
  expectedVersion?: number | null;
  /** Refuse (NOT_ENOUGH) unless the whole amount fits, as when spending a resource. Under the table's view, allowed only for an OPEN clock. Not for a pool. */
  exact?: boolean;
}

/** A clock was ticked. An action gives one such event for each clock, however many ticks it made. The table gets it for OPEN clocks. */
export interface ClockTicked extends EventFields {
  __typename: "ClockTicked";
  /** The clock's id. */
  clockId: string;
  /** Its name then. */
  clockName: string;
  /** What ticked it. */
  cause: TickCause;
  /** Its progress before. */
  before: Progress;
  /** Its progress after; for a repeating clock, before it emptied. */
  after: Progress;
  /** A pool's rolls. Empty for a track and for a push. */
  rolls: ReadonlyArray<PoolRoll>;
  /** The reason that the caller gave, if any. */
  reason: string | null;
}

/** The input of `clockUpdate`. */
export interface ClockUpdateInput {
  /** Up to 100 dice, 1,000 boxes, or 1,000,000 for a COUNTER. To go below the current `filled`, give `filled` too. */
  size?: number | null;
  /** Boxes marked, or dice dropped; a counter's value. */
  filled?: number | null;
  /** What happens when the clock ends. Defaults to its kind's outcome. */
  outcome?: string | null;
  /** How much of it the table sees. GMs only, but a player may create a SECRET one, and later make it OPEN. */
  visibility?: Visibility | null;
  /** Whether the clock becomes OPEN when it ends. True by default, and set by GMs only. On a player's private clock it is false by default, and that player may set it too. */
  revealOnEnd?: boolean | null;
  /** What sets it apart. */
  traits?: ReadonlyArray<string> | null;
  /** Things that the GM might have it do. GMs only. */
  gmActions?: ReadonlyArray<string> | null;
  /** `triggerFire` with any of these ticks it. */
  triggers?: ReadonlyArray<string> | null;
  /** For the GM's eyes. GMs only. */
  notes?: string | null;
  /** What a TIMER counts. */
  unit?: TimeUnit | null;
  /** Empty it and run it again each time that it ends. It cannot race. GMs only. */
  repeats?: boolean | null;
  /** Let every player tick, push and restore it while it is OPEN. GMs only. */
  playersMayTick?: boolean | null;
  /** Who it is about. A player may name only their own character. */
  characterId?: string | null;
  /** When the clock ends, its challenge ends with this result. GMs only. */
  endsChallenge?: ChallengeResult | null;
  /** For drawing it, such as `#aa3355`. */
  color?: string | null;
  /** An integration's own ids for it, such as `foundry:a1b2`. Only a GM sets them. Each must be unique among a campaign's clocks, characters and members. */
  externalIds?: ReadonlyArray<string> | null;
  /** An integration's own object, up to 16 KB. It is merged by top-level key, and null removes a key. */
  metadata?: unknown | null;
  /** What it is. Whoever knows of the clock sees it, even while it is HIDDEN. */
  description?: string | null;
  /** Up to 20 labels of 50 characters, compared ignoring case and outer spaces. Whoever knows of the clock sees them. */
  tags?: ReadonlyArray<string> | null;
  /** A COUNTER's lowest value: 0 by default, down to -1,000,000, and below its size. */
  minimum?: number | null;
  /** Replaces the kind's rule for checks: a result that is not listed moves nothing. Null gives the kind's rule back. Not for a PROJECT. */
  ticksOn?: ReadonlyArray<ResultTicksInput> | null;
  /** Let a repeating track keep the marks that were left over, modulo its size. */
  carryOver?: boolean | null;
  /** Change a repeating clock's size by this after each ending, from -1,000 to 1,000. */
  sizeStep?: number | null;
  /** Put the clock in play in every check of its challenge or, if it has none, of the campaign. Project rolls do not count. GMs only. */
  alwaysInPlay?: boolean | null;
  /** Put it in play in every check of the character that it is about, and in no other unless it is named. GMs only. */
  onlyOwnChecks?: boolean | null;
  /** Let the player of the character that it is about move it, as `playersMayTick` would. GMs only. */
  ownerMayTick?: boolean | null;
  /** Start it when the first of its predecessors ends. GMs only. */
  startsAfterAny?: boolean | null;
  /** Up to 100 members who see it as if it were OPEN, with the rights that they would then have. GMs only, but a player may create a SECRET clock that is shared with exactly themselves. */
  sharedWithIds?: ReadonlyArray<string> | null;
  /** Up to 20 things that it sets off when it ends or reaches a value. They replace its present ones. GMs only. */
  effects?: ReadonlyArray<EffectInput> | null;
  /** Let it tick by itself while it is ACTIVE and not paused. `timePass` and turns then leave it alone. GMs only. */
  realTime?: RealTimeInput | null;
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The clock. */
  clockId: string;
  /** Its name. */
  name?: string | null;
  /** Move the clock into this challenge. Null takes it out of its challenge. GMs only. */
  challengeId?: string | null;
  /** Unfinished clocks to wait for: it is PENDING until each has ended. GMs only. Only for a clock that has never started. If the list is emptied, start the clock with `clockStart`. */
  startsAfterIds?: ReadonlyArray<string> | null;
  /** Refuse (CONFLICT) unless the clock's `version` is still this. */
  expectedVersion?: number | null;
  /** A new kind of the same form (pool or track), but not to or from COUNTER. Only a GM may change to or from PROJECT. The clock loses a `unit` or `ticksOn` that the new kind cannot have. */
  kind?: ClockKind | null;
}

/** A clock was moved, or came back to the board. */
export interface ClocksReordered extends EventFields {
  __typename: "ClocksReordered";
  /** The new order of the clocks that the caller sees and that are not discarded. */
  clockIds: ReadonlyArray<string>;
}

/** Why a clock left the board. */
export type DiscardReason = "COMPLETED" | "ABANDONED" | "NEUTRALIZED" | "LOST_RACE";

/** Something that a clock sets off. It is played as a further move of the same action. */
export interface Effect {
  /** What sets it off. */
  when: EffectCondition;
  /** A value of `filled`, for RISES_TO and FALLS_TO. */
  at: number | null;
  /** What it does. */
  action: EffectAction;
  /** The clock that the action applies to. Null for FIRE_TRIGGER and PASS_TIME. Also null once that clock is deleted: leave such an effect out when you write the list back. */
  clock: { id: string } | null;
  /** Ticks, boxes or units of time. */
  amount: number;
  /** The hint, or the trigger. */
  text: string | null;
  /** The unit of time, for PASS_TIME. */
  unit: TimeUnit | null;
}

/** What an effect does. An effect is skipped if the same move by a GM would be refused. */
export type EffectAction = "TICK" | "RESTORE" | "START" | "REVEAL" | "HINT" | "FIRE_TRIGGER" | "PASS_TIME";

/** What sets an effect off. */
export type EffectCondition = "ENDS" | "RISES_TO" | "FALLS_TO";

/** Something for a clock to set off. */
export interface EffectInput {
  /** What sets it off. */
  when: EffectCondition;
  /** A value of `filled`, for RISES_TO and FALLS_TO. */
  at?: number | null;
  /** What it does. */
  action: EffectAction;
  /** The clock that the action applies to. Defaults to the clock that has the effect. */
  clockId?: string | null;
  /** Only in `challengeCreate`: the `ref` of one of the challenge's clocks, in place of `clockId`. */
  clockRef?: string | null;
  /** Ticks, boxes or units of time. */
  amount?: number;
  /** The hint, or the trigger. */
  text?: string | null;
  /** The unit of time, for PASS_TIME. */
  unit?: TimeUnit | null;
}

/** An error's `extensions.code`. `extensions.field` is the path of the input at fault, where there is one. */
export type ErrorCode = "UNAUTHENTICATED" | "FORBIDDEN" | "NOT_FOUND" | "BAD_INPUT" | "AGAINST_RULES" | "CONFLICT" | "BAD_CURSOR" | "LIMIT_EXCEEDED" | "RATE_LIMITED" | "UNAVAILABLE" | "INTERNAL";

/** The input of `etherSpend`. */
export interface EtherSpendInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The character. */
  characterId: string;
  /** Its name, for the log. */
  spell: string;
  /** Waive the limit of one point a turn. GMs only. */
  ignoreTurnLimit?: boolean;
}

/** Something that changed the caller's view. Scalars, progress and rolls are as they were then. `clock`, `character` and the like are as they are now, so that a client's cache is never handed an old state. New types of event may be added: fall back on `summary`. */
export type Event =
  | ActionUndone
  | AfflictionChanged
  | CampaignChanged
  | ChallengeChanged
  | CharacterChanged
  | CheckChanged
  | CheckRolled
  | ClockAdded
  | ClockChanged
  | ClockEnded
  | ClockHinted
  | ClockRemoved
  | ClockTicked
  | ClocksReordered
  | GmNotice
  | MemberChanged
  | PhenomenonChanged
  | PontusEventTriggered
  | RaceChanged
  | RankChanged
  | TimePassed
  | TriggerFired;

interface EventFields {
  /** Its id. */
  id: string;
  /** Pass it as `after` to go on from this event. */
  cursor: string;
  /** When it happened. */
  at: string;
  /** Who did it; null once they have left, and for a tick of real time. */
  actor: { id: string } | null;
  /** What they were called then; `Time` for a tick of real time. */
  actorName: string;
  /** The name of the GM's scoped token that did it, so that a log tells a bot from its owner. Null for all but GMs. */
  tokenName: string | null;
  /** Shared by the events of one mutation. */
  actionId: string;
  /** The mutation's `origin`, so that an integration can skip its own echoes. */
  origin: string | null;
  /** Whether a chat log would leave the event out, because it comes from `metadataSet` or only tells clients to read something again. */
  bookkeeping: boolean;
  /** Whether the event's action has been undone. The table sees this as true only if it saw the undo. */
  undone: boolean;
  /** On each event of an undo, the `actionId` that it takes back, so that a log can strike those events out. */
  undoesActionId: string | null;
  /** Whether the table got an event for the same change. The table's event may say less, so take public text from `Tickwork-View: table`. Null for all but GMs, and for events from before 0.2.0. */
  seenByTable: boolean | null;
  /** Whether this is the last event of its action in this stream, webhook or list. A bot can wait for it, and post once for the whole action. */
  endsAction: boolean;
  /** One plain sentence for a chat log, made only from what the caller may see. */
  summary: string;
}

/** A clock's exact odds. */
export interface Forecast {
  /** The mean number of ticks until it ends. */
  expectedTicks: number;
}

/** An effect or a real-time tick could not be played. Only GMs get this. */
export interface GmNotice extends EventFields {
  __typename: "GmNotice";
  /** TOO_MANY_EFFECTS or STORAGE_FULL. Other events have a `reason` that may be null, so a query that selects theirs too must give this one an alias. */
  gmNoticeReason: string;
  /** The id of the clock whose effect or tick it was. */
  clockId: string;
}

/** A hint that the GM has given about a clock. */
export interface Hint {
  /** Its id. */
  id: string;
  /** The hint. */
  text: string;
  /** When it was given. */
  at: string;
}

/** An account at a sign-in provider, which logs in as the user. */
export interface Identity {
  /** Names it for `identityUnlink`. */
  id: string;
  /** The provider's `id`. */
  providerId: string;
  /** What the provider called it at its latest sign-in. */
  name: string | null;
}

/** The input of `identityUnlink`. */
export interface IdentityUnlinkInput {
  /** One of the caller's own. */
  identityId: string;
}

/** A standing offer of a seat. Only GMs see it, and it has no events. */
export interface Invite {
  /** Names it for `inviteRevoke`. It is not the code. */
  id: string;
  /** The role that it gives. */
  role: Role;
  /** The id of the existing member that the invite hands over. Null if it creates new members. */
  memberId: string | null;
  /** Whether accepting the invite takes that member away from their current login. */
  replaceLogin: boolean;
  /** How many more times the invite can be used. Null if there is no limit. */
  usesLeft: number | null;
  /** When it stops working. */
  expiresAt: string;
}

/** The input of `inviteAccept`. */
export interface InviteAcceptInput {
  /** From the GM. */
  code: string;
  /** What the table will call you. */
  name: string;
  /** Makes a retry safe. It is a secret of 20 or more random characters: for 10 minutes, the same key and input give the same answer and token, unless that token has been revoked. With other input it is CONFLICT. */
  idempotencyKey?: string | null;
  /** Lets GMs act as your member, so that the group's bot still can. */
  allowActAs?: boolean;
}

/** The input of `inviteCreate`. */
export interface InviteCreateInput {
  /** The campaign. */
  campaignId: string;
  /** The role that it gives, unless `memberId` is set. */
  role?: Role;
  /** An existing member, whom the person who accepts takes over along with their role. The member must have no login, unless `replaceLogin` is set. */
  memberId?: string | null;
  /** How many times the invite can be used. By default once for a GM or a `memberId`, and otherwise without limit. */
  maxUses?: number | null;
  /** When the invite expires; by default in 7 days. It never outlives the token that creates it. */
  expiresAt?: string | null;
  /** For a lost login: hands over the player or spectator `memberId`, with their characters and secrets, even though they have a login. On acceptance the old login loses the seat, and all other invites are voided. Not allowed while acting as another member, or with a token that expires. */
  replaceLogin?: boolean;
}

/** An invite that was made or revoked. */
export interface InvitePayload {
  /** The invite. */
  invite: Invite;
  /** For `inviteAccept`. It is shown only when the invite is made. */
  code: string | null;
}

/** What an invite offers to whoever holds its code. */
export interface InvitePreview {
  /** The campaign. */
  campaignName: string;
  /** The role that it gives. */
  role: Role;
  /** The name of the existing member that the invite hands over. Null if it creates new members. */
  memberName: string | null;
}

/** The input of `inviteRevoke`. */
export interface InviteRevokeInput {
  /** The invite. */
  inviteId: string;
}

/** A seat in a campaign. */
export interface Member {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
  /** What the table calls them. */
  name: string;
  /** Their rights. Under `Campaign.me`, those that this request has. */
  role: Role;
  /** An integration's own ids for it, such as `foundry:a1b2`. Only a GM sets them. Each must be unique among a campaign's clocks, characters and members. Empty for all but GMs and the member themselves. */
  externalIds: ReadonlyArray<string>;
  /** False for a member that only a GM's bot plays, or that an invite can hand to someone. */
  hasLogin: boolean;
  /** Whether a GM may act as them, with `Tickwork-Act-As`. True for a member with no login. */
  allowActAs: boolean;
}

/** The input of `memberAdd`. */
export interface MemberAddInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
  /** What to call them. */
  name: string;
  /** Their rights. */
  role?: Role;
  /** An integration's own ids for it, such as `foundry:a1b2`. Only a GM sets them. Each must be unique among a campaign's clocks, characters and members. */
  externalIds?: ReadonlyArray<string> | null;
}

/** Someone joined or left, or their name, role or external ids changed. */
export interface MemberChanged extends EventFields {
  __typename: "MemberChanged";
  /** The member's id. */
  memberId: string;
}

/** What became of a member. */
export interface MemberPayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** Null once they are removed. */
  member: Member | null;
  /** The new user's token, where an invite was accepted without one. It is shown only here. */
  secret: string | null;
  /** The campaign. Null if the caller has just left it. */
  campaign: Campaign | null;
}

/** The input of `memberRemove`. */
export interface MemberRemoveInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The member. A GM may remove anyone; others may remove only themselves. */
  memberId: string;
}

/** The input of `memberUpdate`. */
export interface MemberUpdateInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The member. */
  memberId: string;
  /** The member's name. A player may change their own. */
  name?: string | null;
  /** Lowering it voids the campaign's open invites. A scoped or expiring token cannot make or demote a GM. */
  role?: Role | null;
  /** An integration's own ids for it, such as `foundry:a1b2`. Only a GM sets them. Each must be unique among a campaign's clocks, characters and members. */
  externalIds?: ReadonlyArray<string> | null;
  /** Whether GMs may act as this member. Only the member sets it (a spectator too), with an unscoped token and not while a GM acts as them. Switching it off ends the streams of those who act as them. */
  allowActAs?: boolean | null;
}

/** What became of a thing's metadata. */
export interface MetadataPayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** The clock, character or campaign; null where it is out of the caller's view. */
  node: Node | null;
}

/** The input of `metadataSet`. */
export interface MetadataSetInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** A clock, a character or a campaign. */
  id: string;
  /** An integration's own object, up to 16 KB. It is merged by top-level key, and null removes a key. */
  metadata: unknown;
}

/** A thing that `Query.node` can look up. */
export interface Node {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
}

/** The input of `nodesCopy`. */
export interface NodesCopyInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** Up to 100 clocks, challenges and characters of one campaign. */
  ids: ReadonlyArray<string>;
  /** Where the copies go: the same campaign, or another of which the caller is a GM. */
  campaignId: string;
  /** Who plays the copied characters, which are then not secret. */
  playerId?: string | null;
}

/** The copies that were made. */
export interface NodesCopyPayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** One for each of `ids`, in their order. Under the table's view, only those that the table knows of. */
  nodes: ReadonlyArray<Node>;
}

/** A die of a game with other dice, as the tabletop rolled it. */
export interface OtherDie {
  /** How many sides it has. */
  sides: number;
  /** What it showed. */
  face: number;
  /** Which die it is, such as `Hope`. */
  label: string | null;
}

/** A die that a tabletop rolled, in a game with other dice. */
export interface OtherDieInput {
  /** How many sides it has. */
  sides: number;
  /** What it showed, from 1 to `sides`. */
  face: number;
  /** Which die it is, such as `Hope`. Up to 50 characters. */
  label?: string | null;
}

/** The input of `pairingCreate`. */
export interface PairingCreateInput {
  /** The one campaign that the new token reaches. */
  campaignId?: string | null;
  /** The new token acts with this role or the user's current role in the campaign, whichever is lower. */
  role?: Role | null;
  /** Narrows a scoped token. Left out, MANAGE. */
  permission?: Permission | null;
}

/** A code to type into another device. */
export interface PairingPayload {
  /** 8 letters and digits, best shown as two groups of four. It is shown only here. */
  code: string;
  /** When it stops working: in 10 minutes, or when the token that made it expires. */
  expiresAt: string;
}

/** The input of `pairingRedeem`. */
export interface PairingRedeemInput {
  /** The pairing code, in upper or lower case, with or without a dash or spaces. */
  code: string;
  /** The new token's name. */
  deviceName: string;
  /** Makes a retry safe. It is a secret of 20 or more random characters: for 10 minutes, the same key and input give the same answer and token, unless that token has been revoked. With other input it is CONFLICT. */
  idempotencyKey?: string | null;
}

/** What a scoped token may do, within its role. Each includes those before it. */
export type Permission = "READ" | "PLAY" | "PREPARE" | "MANAGE";

/** A helpful, plausible turn of events, bought with Purpose. */
export interface Phenomenon {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
  /** Whose Purpose it is. */
  character: { id: string };
  /** What kind. */
  kind: PhenomenonKind;
  /** The effect, as proposed or as the GM reworded it. */
  description: string;
  /** Where it stands. */
  status: PhenomenonStatus;
}

/** A phenomenon was proposed or decided, or it occurred. */
export interface PhenomenonChanged extends EventFields {
  __typename: "PhenomenonChanged";
  /** The character's id. */
  characterId: string;
  /** The phenomenon's id. */
  phenomenonId: string;
  /** The reason that the caller gave, if any. */
  reason: string | null;
}

/** The input of `phenomenonDecide`. */
export interface PhenomenonDecideInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** A PROPOSED phenomenon. */
  phenomenonId: string;
  /** Approving spends 1 of the character's Purpose. Denying costs nothing. */
  approve: boolean;
  /** The effect as the GM rules it. Left out, as proposed. */
  description?: string | null;
  /** Why, for the log. */
  reason?: string | null;
  /** Waive the limit of one point a turn. GMs only. */
  ignoreTurnLimit?: boolean;
}

/** What Purpose brings about. */
export type PhenomenonKind = "ACQUAINTANCE" | "CHANCE_ENCOUNTER" | "ENVIRONMENT" | "HISTORY" | "SCENERY" | "SPECIAL_KNOWLEDGE" | "OTHER";

/** What became of a phenomenon. */
export interface PhenomenonPayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** The phenomenon as the mutation left it. */
  phenomenon: Phenomenon | null;
  /** Its character. */
  character: Character | null;
}

/** The input of `phenomenonPropose`. */
export interface PhenomenonProposeInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The character. */
  characterId: string;
  /** What kind. */
  kind: PhenomenonKind;
  /** The effect that the player hopes for. */
  description: string;
}

/** Where a phenomenon stands. */
export type PhenomenonStatus = "PROPOSED" | "DENIED" | "APPROVED" | "OCCURRED";

/** A picture's file format. */
export type PictureFormat = "PNG" | "SVG";

/** The input of `pontusEventTrigger`. */
export interface PontusEventTriggerInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The character. */
  characterId: string;
}

/** The Pontus answers a character's Chaos. What it does is for the GM to tell. */
export interface PontusEventTriggered extends EventFields {
  __typename: "PontusEventTriggered";
  /** The character's id. */
  characterId: string;
  /** The character's Chaos then, from 0 to 5. */
  severity: number;
  /** The sin that set it off; null where the GM did. */
  sin: Sin | null;
  /** The reason that the caller gave, if any. */
  reason: string | null;
}

/** The faces for one pool. */
export interface PoolDiceInput {
  /** The pool. */
  clockId: string;
  /** One list, with a face for each die left. */
  dice: ReadonlyArray<ReadonlyArray<number>>;
}

/** One roll of a pool. */
export interface PoolRoll {
  /** What each die showed. */
  faces: ReadonlyArray<number>;
  /** How many showed 3 or less. */
  dropped: number;
  /** Whether the caller gave the faces. Otherwise the server rolled. */
  supplied: boolean;
}

/** What a character can spend to bend the story, and the Chaos that they carry. */
export interface Potential {
  /** A pureblood regains 2 Purpose at the start of a session. */
  pureblood: boolean;
  /** Prevents afflictions and brings about phenomena. */
  purpose: Rank;
  /** Rerolls checks and pays for spells. */
  ether: Rank;
  /** From 0 to 5. It is never spent. */
  chaos: number;
  /** Whether the character has spent the one point allowed this turn. Always false outside conflict. */
  spentThisTurn: boolean;
  /** The special knowledge that Purpose has given them, oldest first. */
  backstory: ReadonlyArray<string>;
  /** The phenomena proposed for them, oldest first. */
  phenomena: ReadonlyArray<Phenomenon>;
}

/** The input of `potentialAward`. */
export interface PotentialAwardInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The character. */
  characterId: string;
  /** PURPOSE for a significant, selfless act that upholds order; ETHER for one that brings change. */
  trait: PotentialTrait;
  /** Why, for the log. */
  reason?: string | null;
}

/** A new character's Potential. Both traits start full. */
export interface PotentialInput {
  /** The maximum of Purpose, from 0 to 100. */
  purpose: number;
  /** The maximum of Ether, from 0 to 100. */
  ether: number;
  /** From 0 to 5. */
  chaos?: number;
  /** A pureblood regains 2 Purpose at the start of a session. */
  pureblood?: boolean;
}

/** The two traits of Potential, which can be spent. */
export type PotentialTrait = "PURPOSE" | "ETHER";

/** The input of `potentialUpdate`. */
export interface PotentialUpdateInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The character. */
  characterId: string;
  /** The maximum, from 0 to 100. A current rank above it is lowered to it. */
  purposeMax?: number | null;
  /** The maximum, from 0 to 100. A current rank above it is lowered to it. */
  etherMax?: number | null;
  /** From 0 to the maximum. */
  purposeRank?: number | null;
  /** From 0 to the maximum. */
  etherRank?: number | null;
  /** From 0 to 5. */
  chaos?: number | null;
  /** Whether the character is a pureblood. */
  pureblood?: boolean | null;
  /** Why, for the log. */
  reason?: string | null;
}

/** Boxes marked and left on a track; dice dropped and left in a pool. */
export interface Progress {
  /** The total of boxes or dice: `filled` plus `remaining`. */
  size: number;
  /** Boxes marked, or dice dropped; a counter's value, which may be below 0. */
  filled: number;
  /** Boxes or dice left. At 0 the clock has ended, unless it is a counter. */
  remaining: number;
}

/** The input of `projectRoll`. */
export interface ProjectRollInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** An ACTIVE PROJECT. */
  clockId: string;
  /** The dice. A `result` without dice is refused. */
  roll: RollInput;
  /** Who rolls. A player may name only their own character. */
  characterId?: string | null;
  /** Move no clock until `checkResolve`, to allow a reroll. By default, a check is held if its character could spend Ether. */
  hold?: boolean | null;
  /** What the roller rolls with, in the game's own word, such as `Skirmish`. */
  approach?: string | null;
}

/** The `keys` of a browser's push subscription. */
export interface PushKeysInput {
  /** The browser's public key, in base64url. */
  p256dh: string;
  /** The browser's authentication secret, in base64url. */
  auth: string;
}

/** Clocks that run at the same time. Those that end by the same action tie, and all win. */
export interface Race {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
  /** What becomes of the others when one ends. */
  mode: RaceMode;
  /** Those that the caller knows of, in the order that they were named. */
  clocks: ReadonlyArray<{ id: string }>;
  /** Whether one has ended. It stays decided even if that one is restored. */
  decided: boolean;
  /** The first to end; more than one is a tie. */
  winners: ReadonlyArray<{ id: string }>;
}

/** A race was set up, decided, changed or called off. */
export interface RaceChanged extends EventFields {
  __typename: "RaceChanged";
  /** The race's id. */
  raceId: string;
}

/** The input of `raceCreate`. */
export interface RaceCreateInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** Two or more unfinished clocks that do not repeat, and are in no undecided race. */
  clockIds: ReadonlyArray<string>;
  /** What becomes of the others when one ends. */
  mode?: RaceMode;
}

/** The input of `raceDelete`. */
export interface RaceDeleteInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The race. */
  raceId: string;
}

/** What becomes of the other clocks when one ends. */
export type RaceMode = "FIRST_WINS" | "ALL_HAPPEN";

/** What became of a race. */
export interface RacePayload {
  /** What the mutation caused, in order, as far as the caller may see it. */
  events: ReadonlyArray<Event>;
  /** Null where it is deleted or out of the caller's view. */
  race: Race | null;
}

/** A character's Purpose or Ether. */
export interface Rank {
  /** Points left to spend. */
  current: number;
  /** The most that it can be. */
  max: number;
  /** Whether the GM has given this session's award of it. */
  awardedThisSession: boolean;
  /** Whether the caller may spend a point now, without `ignoreTurnLimit`. */
  canSpend: boolean;
  /** Whether the caller may award a point now. */
  canAward: boolean;
}

/** Why a rank changed. */
export type RankCause = "SESSION_START" | "AWARD" | "REROLL" | "SPELL" | "PREVENTION" | "PHENOMENON" | "SIN" | "CLEANSING" | "EDIT" | "UNDO";

/** A character's Purpose, Ether or Chaos went up or down. */
export interface RankChanged extends EventFields {
  __typename: "RankChanged";
  /** The character's id. */
  characterId: string;
  /** The rank that changed. */
  trait: RankedTrait;
  /** The rank before the change. */
  oldRank: number;
  /** The rank after the change. */
  newRank: number;
  /** Why the rank changed. */
  rankCause: RankCause;
  /** The reason given, or the spell, affliction or phenomenon that was paid for. */
  reason: string | null;
  /** The sin, where that is the cause. */
  sin: Sin | null;
  /** How Chaos was shed, where that is the cause. */
  means: Cleansing | null;
}

/** A rank on a character's sheet. */
export type RankedTrait = "PURPOSE" | "ETHER" | "CHAOS";

/** When a clock ticks by itself: at an interval of `seconds`, or by `cron` in a `timeZone`. */
export interface RealTime {
  /** The seconds between two ticks. */
  seconds: number | null;
  /** Tick at each time of this five-field cron expression, such as `0 9 * * MON`. */
  cron: string | null;
  /** The IANA time zone of `cron`, such as `Europe/Paris`. */
  timeZone: string | null;
  /** When it ticks next; null while it is not running. To count down, compare it with `Query.serverTime`. */
  nextTickAt: string | null;
}

/** When a clock is to tick by itself: `seconds`, or `cron` with `timeZone`. */
export interface RealTimeInput {
  /** The seconds between two ticks. At least 60 for a COUNTER or a repeating clock. */
  seconds?: number | null;
  /** Tick at each time of this five-field cron expression, such as `0 9 * * MON`. */
  cron?: string | null;
  /** The IANA time zone of `cron`, such as `Europe/Paris`. */
  timeZone?: string | null;
}

/** How often a check with one result ticks a clock. */
export interface ResultTicks {
  /** The result. */
  result: CheckResult;
  /** Boxes to mark, or rolls of the pool. A negative number restores. */
  times: number;
}

/** How often a check with one result ticks a clock. */
export interface ResultTicksInput {
  /** The result. */
  result: CheckResult;
  /** From -100 to 100: a negative number restores. The check's own `times` for the clock multiplies it, up to 100. */
  times: number;
}

/** A member's rights. Players and spectators together are the table. They all see the same, except for what is shared with particular members. */
export type Role = "GM" | "PLAYER" | "SPECTATOR";

/** The dice of a check, and what they came to. */
export interface Roll {
  /** The d6s in the pool; at 0, two are rolled and the lower is read. Null for a bare result. */
  pool: number | null;
  /** The d6s' faces. */
  dice: ReadonlyArray<number>;
  /** The threat d8s' faces. */
  threatDice: ReadonlyArray<number>;
  /** The result, after threat. */
  result: CheckResult;
  /** Whether the caller gave the faces or the result. Otherwise the server rolled. */
  supplied: boolean;
  /** The game's own name for the result, such as `Success with Fear`. */
  label: string | null;
  /** The dice behind a result that was given outright. */
  otherDice: ReadonlyArray<OtherDie>;
}

/** Give one of three things: `pool` and `threat` for the server to roll, the faces that you rolled, or a `result`. */
export interface RollInput {
  /** How many d6s, from 0 to 100. With `dice`, it is needed only to say 0. */
  pool?: number | null;
  /** How many threat d8s, from 0 to 20. */
  threat?: number | null;
  /** The d6s that a tabletop rolled; two for a pool of 0. */
  dice?: ReadonlyArray<number> | null;
  /** The threat d8s that it rolled. */
  threatDice?: ReadonlyArray<number> | null;
  /** For a game with other dice. */
  result?: CheckResult | null;
  /** The game's own name for the result, such as `Success with Fear`. Only with `result`. */
  label?: string | null;
  /** Up to 100, for the log. Only with `result`. */
  otherDice?: ReadonlyArray<OtherDieInput> | null;
}

/** The input of `sessionEnd`. */
export interface SessionEndInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
}

/** The input of `sessionStart`. */
export interface SessionStartInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
  /** The session's number: higher than the last session's, and up to 1,000,000. By default, the next number. */
  number?: number | null;
}

/** The input of `signInFinish`. */
export interface SignInFinishInput {
  /** From the fragment of `returnTo`. It lasts 2 minutes, and works once. */
  code: string;
  /** The one that `codeChallenge` was made from. */
  codeVerifier: string;
  /** The new token's name. */
  deviceName: string;
}

/** A service that the operator lets people sign in with. */
export interface SignInProvider {
  /** The id to pass to `signInStart`. */
  id: string;
  /** The name to show on a sign-in button. */
  name: string;
}

/** The input of `signInStart`. */
export interface SignInStartInput {
  /** One of `signInProviders`. */
  providerId: string;
  /** Where the browser ends up, with `#code=…` or `#error=…`: the server's own page, or exactly an address that the operator has listed. */
  returnTo: string;
  /** PKCE, S256: the SHA-256 of a random verifier, in base64url with no padding. */
  codeChallenge: string;
}

/** A sign-in that has begun. */
export interface SignInStartPayload {
  /** The provider's page. Open it in a browser within 10 minutes. */
  url: string;
}

/** What adds Chaos, whether done or allowed. */
export type Sin = "UNNATURAL_DEATH" | "DEGRADATION" | "BROKEN_VOW" | "OTHER";

/** What ticked a clock. */
export type TickCause = "TICK" | "PUSH" | "CHECK" | "TIME" | "TRIGGER" | "EFFECT" | "REAL_TIME";

/** The input of `timePass`. */
export interface TimePassInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
  /** Ticks each ACTIVE timer in this unit, or in one that it converts to. Left out, the time counts as `significant`. */
  unit?: TimeUnit | null;
  /** How many of the unit, up to 10,000. */
  amount?: number;
  /** Also tick each ACTIVE pressure pool, and each timer with no unit, once. */
  significant?: boolean;
  /** Move only the clocks of this ACTIVE challenge. */
  challengeId?: string | null;
  /** Faces that a tabletop rolled. The server rolls the other pools, and ignores faces for one that does not tick. */
  poolDice?: ReadonlyArray<PoolDiceInput> | null;
}

/** The GM let time pass. The ticks that it caused follow. */
export interface TimePassed extends EventFields {
  __typename: "TimePassed";
  /** The unit of time. Null if the time that passed was not measured. */
  unit: TimeUnit | null;
  /** How many of the unit. */
  amount: number;
  /** Whether it also moved pressure pools and timers with no unit. */
  significant: boolean;
}

/** What a timer counts. Minutes, hours, days and weeks convert, and a timer keeps the remainder. Rounds convert to nothing. */
export type TimeUnit = "COMBAT_ROUND" | "DUNGEON_ROUND" | "MINUTE" | "HOUR" | "DAY" | "WEEK";

/** A way to log in. Its secret is shown once, when it is made. */
export interface Token {
  /** Names it for `tokenRevoke`. It is not the secret. */
  id: string;
  /** What it is for. */
  name: string;
  /** The one campaign that a scoped token reaches; otherwise null. */
  campaignId: string | null;
  /** The highest role that a scoped token acts with. Null for an unscoped token. */
  role: Role | null;
  /** What it may do, within its role. */
  permission: Permission;
  /** When the token expires. Null if it never does. */
  expiresAt: string | null;
  /** The token that made this one, or that linked the sign-in which gave it. Null where there is none. */
  parentId: string | null;
  /** When it was made. */
  createdAt: string;
  /** The start of the hour in which it was last used. Null where no use is known. */
  lastUsedAt: string | null;
}

/** The input of `tokenCreate`. */
export interface TokenCreateInput {
  /** What it is for. */
  name: string;
  /** The one campaign that it reaches. */
  campaignId?: string | null;
  /** The token acts with this role or the user's current role in the campaign, whichever is lower. */
  role?: Role | null;
  /** Narrows a scoped token. Left out, MANAGE. */
  permission?: Permission | null;
  /** When the token expires. It never outlives the token that creates it, whatever this says. */
  expiresAt?: string | null;
}

/** A token that was made or revoked. */
export interface TokenPayload {
  /** The token. */
  token: Token;
  /** Its value, for `Authorization: Bearer`. It is shown only when the token is made. */
  secret: string | null;
}

/** The input of `tokenRevoke`. */
export interface TokenRevokeInput {
  /** One of the caller's own. */
  tokenId: string;
  /** What this token created passes to the token that created it. Only its pairing codes, and any member's own webhooks that it made, end with it. */
  keepWhatItMade?: boolean;
}

/** The input of `triggerFire`. */
export interface TriggerFireInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
  /** Matched with each clock's `triggers`, ignoring case and outer spaces. */
  trigger: string;
  /** Faces that a tabletop rolled. The server rolls the other pools, and ignores faces for one that does not tick. */
  poolDice?: ReadonlyArray<PoolDiceInput> | null;
}

/** A trigger was fired. Only GMs get this. */
export interface TriggerFired extends EventFields {
  __typename: "TriggerFired";
  /** The trigger. */
  trigger: string;
}

/** The input of `turnAdvance`. */
export interface TurnAdvanceInput {
  /** Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first action's events; with other input it is CONFLICT. `origin` may differ. */
  idempotencyKey?: string | null;
  /** Copied onto the events, so that an integration can skip its own echoes. */
  origin?: string | null;
  /** The campaign. */
  campaignId: string;
}

/** Someone with a login. A user is visible only to themselves. */
export interface User {
  /** Opaque, random, and under 50 characters. Wherever the id of a clock, challenge, character or member is taken, an address does too: `<campaign id>:name:<name>`, `<campaign id>:ext:<external id>` or `<campaign id>:client:<clientId>`. */
  id: string;
  /** The user's own name. In a campaign, they go by their member's name instead. */
  name: string;
  /** The token that this request came with. */
  token: Token;
  /** What they can sign in with, oldest first. A scoped token sees none. */
  identities: ReadonlyArray<Identity>;
}

/** The input of `userCreate`. */
export interface UserCreateInput {
  /** What to call them. */
  name: string;
  /** Makes a retry safe. It is a secret of 20 or more random characters: for 10 minutes, the same key and input give the same answer and token, unless that token has been revoked. With other input it is CONFLICT. */
  idempotencyKey?: string | null;
}

/** The input of `userDelete`. */
export interface UserDeleteInput {
  /** The caller's own, as a confirmation. */
  userId: string;
}

/** A user who is gone. */
export interface UserDeletePayload {
  /** The id that they had. */
  userId: string;
}

/** A user, with a new token. */
export interface UserPayload {
  /** The user. */
  user: User;
  /** The token. It is shown only here. */
  secret: string;
}

/** The input of `userUpdate`. */
export interface UserUpdateInput {
  /** What to call them. Their members keep their names. */
  name: string;
}

/** A user who was changed. */
export interface UserUpdatePayload {
  /** The user. */
  user: User;
}

/** How much of a clock the table sees. */
export type Visibility = "OPEN" | "HIDDEN" | "SECRET";

/** A URL that is told of a campaign's events, in order and at least once. */
export interface Webhook {
  /** Its id. */
  id: string;
  /** Where it posts. */
  url: string;
  /** What it posts. */
  format: WebhookFormat;
  /** Whose events it gets. */
  audience: Audience;
  /** The types of event that it gets; null for all. */
  events: ReadonlyArray<string> | null;
  /** If set, it gets only the events of clocks with this tag. */
  tag: string | null;
  /** If set, it gets only the events of these clocks. */
  clockIds: ReadonlyArray<string> | null;
  /** The member who gave its URL. It is switched off once they may no longer see what its audience does. */
  ownerId: string;
  /** When it was made. */
  createdAt: string;
  /** Why it is off; null while it is on. */
  disabledReason: string | null;
  /** When its present run of failures began, if it is in one. */
  failingSince: string | null;
  /** Whether it is on. */
  enabled: boolean;
  /** Its latest 50 calls, newest first. */
  deliveries: ReadonlyArray<WebhookDelivery>;
}

/** The input of `webhookCreate`. */
export interface WebhookCreateInput {
  /** The campaign. */
  campaignId: string;
  /** Where to POST. It must lead to a public address, unless the server allows others. */
  url: string;
  /** What to post. */
  format?: WebhookFormat;
  /** Whose events to post. */
  audience?: Audience;
  /** Only these types of event, such as `ClockTicked`. Left out, all; for WEB_PUSH, what matters to the member. */
  events?: ReadonlyArray<string> | null;
  /** Only the events of clocks that had this tag at the time. A live board shows only such clocks. */
  tag?: string | null;
  /** Only the events of these clocks, given by id or address. */
  clockIds?: ReadonlyArray<string> | null;
  /** For WEB_PUSH, where `url` is the subscription's `endpoint`. */
  pushKeys?: PushKeysInput | null;
}

/** The input of `webhookDelete`. */
export interface WebhookDeleteInput {
  /** The webhook. */
  webhookId: string;
}

/** One call to a webhook's receiver. A retry is another. */
export interface WebhookDelivery {
  /** The id of its event, or for Discord of its first. A retry has the same. Each call of a live board has its own. */
  messageId: string;
  /** That event's type; `WebhookTest` for a test, and `LiveBoard` for a live board. */
  eventType: string;
  /** When the call began. */
  at: string;
  /** How long it took. */
  milliseconds: number;
  /** The receiver's HTTP status; null where it gave none. */
  status: number | null;
  /** What went wrong; null for a success. */
  error: string | null;
}

/** What a webhook's receiver is sent. */
export type WebhookFormat = "JSON" | "DISCORD" | "DISCORD_BOARD" | "WEB_PUSH";

/** A webhook that was made, edited or deleted. */
export interface WebhookPayload {
  /** The webhook. */
  webhook: Webhook;
  /** For verifying what it sends as JSON. It is shown only when the webhook is made. */
  secret: string | null;
}

/** The input of `webhookTest`. */
export interface WebhookTestInput {
  /** The webhook. */
  webhookId: string;
}

/** A test of a webhook. */
export interface WebhookTestPayload {
  /** The webhook. */
  webhook: Webhook;
  /** How the call went. */
  delivery: WebhookDelivery;
}

/** The input of `webhookUpdate`. */
export interface WebhookUpdateInput {
  /** The webhook. */
  webhookId: string;
  /** Where to POST. It must lead to a public address, unless the server allows others. Giving it makes the caller the webhook's owner. */
  url?: string | null;
  /** What to post. */
  format?: WebhookFormat | null;
  /** Whose events to post. It cannot change to or from MEMBER. */
  audience?: Audience | null;
  /** Only these types of event, such as `ClockTicked`. Null for all. */
  events?: ReadonlyArray<string> | null;
  /** Only the events of clocks that had this tag at the time. A live board shows only such clocks. Null for all. */
  tag?: string | null;
  /** Only the events of these clocks, given by id or address. Null for all. */
  clockIds?: ReadonlyArray<string> | null;
  /** Switches it off, or on again: it then goes on from where it stopped. */
  enabled?: boolean | null;
  /** Drops the events that it has not delivered yet. */
  skipBacklog?: boolean;
}

/** Every mutation, with what it takes and what it answers. */
export interface Mutations {
  /** Takes back all of the newest action: its ticks, endings, links, races and spends. Repeat it to go back up to 100 actions. Changes to members, invites, tokens and webhooks are not undone. The action's events stay in the history. GMs only. Undoing what another token did needs PREPARE. Permission: PLAY. */
  actionUndo: { input: ActionUndoInput; payload: CampaignPayload };
  /** Heals an affliction now, and discards its timer. GMs only. Permission: PLAY. */
  afflictionHeal: { input: AfflictionHealInput; payload: AfflictionPayload };
  /** Spends 1 Purpose so that one affliction never happened. This is possible until the turn advances, time passes, or a session starts or ends. Permission: PLAY. */
  afflictionPrevent: { input: AfflictionPreventInput; payload: AfflictionPayload };
  /** Founds a campaign, with the caller as GM. Not allowed with a scoped token. Permission: MANAGE. */
  campaignCreate: { input: CampaignCreateInput; payload: CampaignPayload };
  /** Deletes the campaign and its history for good. GMs only, and not with a scoped token. Permission: MANAGE. */
  campaignDelete: { input: CampaignDeleteInput; payload: CampaignPayload };
  /** Moves the caller's read mark, which only ever goes forward. The mark is private, shared by the caller's devices, and makes no event. Not allowed with a token scoped to SPECTATOR, or while acting as another member. Permission: PLAY. */
  campaignMarkRead: { input: CampaignMarkReadInput; payload: CampaignMarkReadPayload };
  /** Edits the campaign. GMs only. A field that is left out is unchanged, and null clears a field. Permission: MANAGE. */
  campaignUpdate: { input: CampaignUpdateInput; payload: CampaignPayload };
  /** Makes a fresh PREPARED copy. Clocks that have run are empty again, and a clock that was revealed by ending gets its earlier visibility back. Hints, external ids, and links and races to clocks outside the challenge are not copied. GMs only. Permission: PREPARE. */
  challengeCopy: { input: ChallengeCopyInput; payload: ChallengePayload };
  /** Prepares a challenge with its clocks, links and races. GMs only. Permission: PREPARE. */
  challengeCreate: { input: ChallengeCreateInput; payload: ChallengePayload };
  /** Deletes a challenge. GMs only. Permission: PREPARE. */
  challengeDelete: { input: ChallengeDeleteInput; payload: ChallengePayload };
  /** Ends an ACTIVE challenge, and discards its unfinished clocks. GMs only. Permission: PREPARE. */
  challengeEnd: { input: ChallengeEndInput; payload: ChallengePayload };
  /** Starts a PREPARED challenge, and those of its clocks that wait for no other and are not `pending`. GMs only. Permission: PREPARE. */
  challengeStart: { input: ChallengeStartInput; payload: ChallengePayload };
  /** Edits a challenge. To move a clock in or out, use `clockUpdate`. GMs only. A field that is left out is unchanged, and null clears a field. Permission: PREPARE. */
  challengeUpdate: { input: ChallengeUpdateInput; payload: ChallengePayload };
  /** Adds 1 Chaos. At 5 it adds none, and triggers a Pontus Event. GMs only. Permission: PLAY. */
  chaosGain: { input: ChaosGainInput; payload: CharacterPayload };
  /** Takes Chaos away. GMs only. Permission: PLAY. */
  chaosShed: { input: ChaosShedInput; payload: CharacterPayload };
  /** Afflicts a character. GMs only. Permission: PLAY. */
  characterAfflict: { input: CharacterAfflictInput; payload: AfflictionPayload };
  /** Creates a character. Permission: PREPARE. */
  characterCreate: { input: CharacterCreateInput; payload: CharacterPayload };
  /** Deletes a character with their afflictions, healing timers and phenomena, and cancels their held checks. Other clocks about them stay, and a secret character's become SECRET. For their player or a GM. Permission: PREPARE. */
  characterDelete: { input: CharacterDeleteInput; payload: CharacterPayload };
  /** Edits a character, for their player or a GM. For ranks, see `potentialUpdate`. A field that is left out is unchanged, and null clears a field. Permission: PREPARE. */
  characterUpdate: { input: CharacterUpdateInput; payload: CharacterPayload };
  /** Drops a held check, which then moves nothing. Permission: PLAY. */
  checkCancel: { input: CheckCancelInput; payload: CheckPayload };
  /** Spends 1 Ether to reroll a held check whole. The new result stands, even if worse. In conflict, once at most. Permission: PLAY. */
  checkReroll: { input: CheckRerollInput; payload: CheckPayload };
  /** Lets a held check move its clocks, passing over any that is no longer ACTIVE. For its roller, its character's player or a GM. Permission: PLAY. */
  checkResolve: { input: CheckResolveInput; payload: CheckPayload };
  /** Rolls a check, and unless it is held, moves every clock in play. Permission: PLAY. */
  checkRoll: { input: CheckRollInput; payload: CheckPayload };
  /** Adds a clock at the end of the board. A player may create OPEN clocks, and SECRET clocks shared with themselves. A clock that is created full starts as ENDED, with no ClockEnded event. Permission: PREPARE. */
  clockCreate: { input: ClockCreateInput; payload: ClockPayload };
  /** Deletes a clock, and takes it out of its races. A clock that waited for it stays PENDING for the GM to start. Permission: PREPARE. */
  clockDelete: { input: ClockDeleteInput; payload: ClockPayload };
  /** Takes a clock off the board and keeps it in the record, with no outcome. Permission: PREPARE. */
  clockDiscard: { input: ClockDiscardInput; payload: ClockPayload };
  /** Ends an ACTIVE clock at its current progress, with its outcome and all that an ending sets off. Only `clockRestore` or `clockSet` makes it run again. A repeating clock starts again empty. GMs only. Permission: PREPARE. */
  clockEnd: { input: ClockEndInput; payload: ClockPayload };
  /** Tells the table something about a clock. A hint on a secret one shows once the clock does. GMs only. Permission: PLAY. */
  clockHint: { input: ClockHintInput; payload: ClockPayload };
  /** Changes the display order. GMs only. Permission: PREPARE. */
  clockMove: { input: ClockMoveInput; payload: ClockPayload };
  /** Pauses or resumes a clock. Real time, `timePass` and turns do not tick a paused clock. On resuming, an interval continues with the seconds that were left, and cron times during the pause are skipped. See `Clock.canPause`. Permission: PLAY. */
  clockPause: { input: ClockPauseInput; payload: ClockPayload };
  /** Drops one of a pool's dice without rolling, marks one of a track's boxes, or adds 1 to a COUNTER. Permission: PLAY. */
  clockPush: { input: ClockPushInput; payload: ClockPayload };
  /** Clears boxes, or adds dice to a pool, which grows to fit. An ENDED clock is ACTIVE again, but the consequences of its ending are not undone. Permission: PLAY. */
  clockRestore: { input: ClockRestoreInput; payload: ClockPayload };
  /** Sets `filled`, for whoever may both tick and restore the clock. Filling the clock ends it, and an ENDED clock that is set below its size becomes ACTIVE again. Permission: PLAY. */
  clockSet: { input: ClockSetInput; payload: ClockPayload };
  /** Starts a PENDING clock, or brings a discarded one back with the progress that it had. One that had never started comes back PENDING. GMs only. Permission: PREPARE. */
  clockStart: { input: ClockStartInput; payload: ClockPayload };
  /** Marks a track, or rolls a pool and drops each die that shows 3 or less. See `Clock.canTick`. Permission: PLAY. */
  clockTick: { input: ClockTickInput; payload: ClockPayload };
  /** Edits a clock. Filling it ends it, with all that follows; emptying an ended one makes it ACTIVE again. A player may edit the clocks that they created, while those are open to them. A field that is left out is unchanged, and null clears a field. Permission: PREPARE. */
  clockUpdate: { input: ClockUpdateInput; payload: ClockPayload };
  /** Spends 1 Ether on a spell. In conflict a character spends one point a turn, of both traits together. Permission: PLAY. */
  etherSpend: { input: EtherSpendInput; payload: CharacterPayload };
  /** Stops an identity from logging in as the caller. The tokens that it gave stay. Not allowed with a scoped token. Permission: MANAGE. */
  identityUnlink: { input: IdentityUnlinkInput; payload: UserUpdatePayload };
  /** Joins a campaign. With no token it also makes a user, and returns their token. It never changes someone who is already a member. */
  inviteAccept: { input: InviteAcceptInput; payload: MemberPayload };
  /** Makes a code that lets people join. GMs only, and not with a scoped token. An expiring token cannot invite a GM. Permission: MANAGE. */
  inviteCreate: { input: InviteCreateInput; payload: InvitePayload };
  /** Stops a code from working. GMs only. Permission: MANAGE. */
  inviteRevoke: { input: InviteRevokeInput; payload: InvitePayload };
  /** Seats a member with no login, for a bot to act as with the header `Tickwork-Act-As`. GMs only. A role other than PLAYER needs MANAGE. Permission: PLAY. */
  memberAdd: { input: MemberAddInput; payload: MemberPayload };
  /** Removes a member, or leaves the campaign, and ends their streams. A removal voids all open invites and earlier picture links, and a GM's leaving voids the invites. A scoped or expiring token cannot remove a GM. Permission: MANAGE. */
  memberRemove: { input: MemberRemoveInput; payload: MemberPayload };
  /** Renames a member or changes their role. A campaign always keeps one GM who can log in. A field that is left out is unchanged. Permission: MANAGE. */
  memberUpdate: { input: MemberUpdateInput; payload: MemberPayload };
  /** Stores an integration's own data, such as a clock's place on a map. Whoever may edit the thing may set it. It cannot be undone, its event has `bookkeeping` set, and nothing is posted to Discord. Permission: PLAY. */
  metadataSet: { input: MetadataSetInput; payload: MetadataPayload };
  /** Copies things as one action. A character brings the clocks about them, and a challenge brings its clocks and races. Each copy starts afresh and is as secret as its original, but a counter keeps its value. Links, races and effects among the copied things point to the copies. Other links and races, hints and external ids are not copied. GMs only. Permission: PREPARE. */
  nodesCopy: { input: NodesCopyInput; payload: NodesCopyPayload };
  /** Creates a code that gives another device a token for the caller. The code works once, and only while the token that created it does. Not allowed with a scoped token. To make the device's token scoped, give both `campaignId` and `role`. Permission: MANAGE. */
  pairingCreate: { input: PairingCreateInput; payload: PairingPayload };
  /** Trades a pairing code for a new token, which expires when the token that created the code does. It needs no token. */
  pairingRedeem: { input: PairingRedeemInput; payload: UserPayload };
  /** Approves or denies a phenomenon. It must serve the Clockwork, and neither aid the Pontus, cause Chaos nor contradict what has been told. An acquaintance owes nothing, and a chance encounter needs people who already meant to be there. All that is for the GM to judge. GMs only. Permission: PLAY. */
  phenomenonDecide: { input: PhenomenonDecideInput; payload: PhenomenonPayload };
  /** Proposes a phenomenon. Nothing is spent until the GM approves. Permission: PLAY. */
  phenomenonPropose: { input: PhenomenonProposeInput; payload: PhenomenonPayload };
  /** Triggers a Pontus Event as severe as the character's Chaos. It removes no Chaos: use `chaosShed` for that. GMs only. Permission: PLAY. */
  pontusEventTrigger: { input: PontusEventTriggerInput; payload: CharacterPayload };
  /** Gives 1 point, once a session for each trait. If the rank is at its maximum, the award is refused and can still be given later. GMs only. Permission: PLAY. */
  potentialAward: { input: PotentialAwardInput; payload: CharacterPayload };
  /** Edits maximums and ranks. With both maximums, it gives Potential to a character that had none. GMs only. A field that is left out is unchanged. Permission: PLAY. */
  potentialUpdate: { input: PotentialUpdateInput; payload: CharacterPayload };
  /** Marks a project with as many boxes as the highest die shows, less 2 for each threat die that shows 7 or 8. Permission: PLAY. */
  projectRoll: { input: ProjectRollInput; payload: CheckPayload };
  /** Sets clocks racing. GMs only. Permission: PREPARE. */
  raceCreate: { input: RaceCreateInput; payload: RacePayload };
  /** Calls a race off. Its clocks stay as they are. GMs only. Permission: PREPARE. */
  raceDelete: { input: RaceDeleteInput; payload: RacePayload };
  /** Ends the running session. GMs only. Permission: PLAY. */
  sessionEnd: { input: SessionEndInput; payload: CampaignPayload };
  /** Starts a game session, ending any that is running. Each character gains 1 Purpose (a pureblood 2) and 1 Ether, up to the maximums. GMs only. Permission: PLAY. */
  sessionStart: { input: SessionStartInput; payload: CampaignPayload };
  /** With no token, logs in the identity's user, or makes one where sign-up is open. With a token that is not scoped and does not expire, links the identity to the caller. Either way it gives a new token. */
  signInFinish: { input: SignInFinishInput; payload: UserPayload };
  /** Begins a sign-in. It needs no token. */
  signInStart: { input: SignInStartInput; payload: SignInStartPayload };
  /** Lets time pass, for every clock that it moves. GMs only. Permission: PLAY. */
  timePass: { input: TimePassInput; payload: CampaignPayload };
  /** Creates another token for the caller. Not allowed with a scoped token. To make the new token scoped, give both `campaignId` and `role`. Permission: MANAGE. */
  tokenCreate: { input: TokenCreateInput; payload: TokenPayload };
  /** Revokes a token and closes its open streams at once. Everything that it created is revoked too: tokens (and theirs in turn), open invites, webhooks and sign-ins. The token making this request is spared, along with what it created and the sign-in that issued it. A token that revokes itself is signing out, which works as `keepWhatItMade` does. A scoped token can revoke only itself. */
  tokenRevoke: { input: TokenRevokeInput; payload: TokenPayload };
  /** Ticks each ACTIVE clock that lists the trigger, once. The table learns only of ticks that it sees. GMs only. Permission: PLAY. */
  triggerFire: { input: TriggerFireInput; payload: CampaignPayload };
  /** Ends the turn of a conflict: combat-round timers tick, approved phenomena occur, and everyone may spend again. GMs only. Permission: PLAY. */
  turnAdvance: { input: TurnAdvanceInput; payload: CampaignPayload };
  /** Signs up, with no token. FORBIDDEN unless the server has open sign-up; an invite always works. */
  userCreate: { input: UserCreateInput; payload: UserPayload };
  /** Deletes the caller for good, with their tokens, identities and webhooks. Their seats stay, as members with no login. It is refused while they are a campaign's only GM who can log in. Not allowed with a scoped token. Permission: MANAGE. */
  userDelete: { input: UserDeleteInput; payload: UserDeletePayload };
  /** Renames the caller. Not allowed with a scoped token. Permission: MANAGE. */
  userUpdate: { input: UserUpdateInput; payload: UserUpdatePayload };
  /** Makes a webhook, which gets the events from now on. GMs only, unless the audience is MEMBER. Not with a scoped token, `Tickwork-Act-As` or `Tickwork-View`. Permission: MANAGE. */
  webhookCreate: { input: WebhookCreateInput; payload: WebhookPayload };
  /** Deletes a webhook. GMs only, unless the audience is MEMBER. Not with a scoped token, `Tickwork-Act-As` or `Tickwork-View`. Permission: MANAGE. */
  webhookDelete: { input: WebhookDeleteInput; payload: WebhookPayload };
  /** Sends a `WebhookTest` message once, out of turn, even if the webhook is off, and waits for the answer. GMs only, unless the audience is MEMBER. Not with a scoped token, `Tickwork-Act-As` or `Tickwork-View`. Permission: MANAGE. */
  webhookTest: { input: WebhookTestInput; payload: WebhookTestPayload };
  /** Edits a webhook. If it is backing off, it is tried at once. GMs only, unless the audience is MEMBER. Not with a scoped token, `Tickwork-Act-As` or `Tickwork-View`. A field that is left out is unchanged. Permission: MANAGE. */
  webhookUpdate: { input: WebhookUpdateInput; payload: WebhookPayload };
}

type BriefCampaignPayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; campaign: { id: string } | null };
type BriefAfflictionPayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; affliction: { id: string } | null; character: { id: string } | null };
type BriefChallengePayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; challenge: { id: string } | null };
type BriefCharacterPayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; character: { id: string } | null };
type BriefCheckPayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; check: { id: string } | null };
type BriefClockPayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; clock: { id: string } | null };
type BriefMemberPayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; member: { id: string } | null; secret: string | null; campaign: { id: string } | null };
type BriefMetadataPayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; node: { id: string } | null };
type BriefNodesCopyPayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; nodes: ReadonlyArray<{ id: string }> };
type BriefPhenomenonPayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; phenomenon: { id: string } | null; character: { id: string } | null };
type BriefRacePayload = { events: ReadonlyArray<{ id: string; actionId: string; at: string; summary: string }>; race: { id: string } | null };

/** The mutations that act in a campaign, each with what it answers inside `atomic`. */
export interface Moves {
  actionUndo: BriefCampaignPayload;
  afflictionHeal: BriefAfflictionPayload;
  afflictionPrevent: BriefAfflictionPayload;
  campaignCreate: BriefCampaignPayload;
  campaignUpdate: BriefCampaignPayload;
  challengeCopy: BriefChallengePayload;
  challengeCreate: BriefChallengePayload;
  challengeDelete: BriefChallengePayload;
  challengeEnd: BriefChallengePayload;
  challengeStart: BriefChallengePayload;
  challengeUpdate: BriefChallengePayload;
  chaosGain: BriefCharacterPayload;
  chaosShed: BriefCharacterPayload;
  characterAfflict: BriefAfflictionPayload;
  characterCreate: BriefCharacterPayload;
  characterDelete: BriefCharacterPayload;
  characterUpdate: BriefCharacterPayload;
  checkCancel: BriefCheckPayload;
  checkReroll: BriefCheckPayload;
  checkResolve: BriefCheckPayload;
  checkRoll: BriefCheckPayload;
  clockCreate: BriefClockPayload;
  clockDelete: BriefClockPayload;
  clockDiscard: BriefClockPayload;
  clockEnd: BriefClockPayload;
  clockHint: BriefClockPayload;
  clockMove: BriefClockPayload;
  clockPause: BriefClockPayload;
  clockPush: BriefClockPayload;
  clockRestore: BriefClockPayload;
  clockSet: BriefClockPayload;
  clockStart: BriefClockPayload;
  clockTick: BriefClockPayload;
  clockUpdate: BriefClockPayload;
  etherSpend: BriefCharacterPayload;
  memberAdd: BriefMemberPayload;
  memberRemove: BriefMemberPayload;
  memberUpdate: BriefMemberPayload;
  metadataSet: BriefMetadataPayload;
  nodesCopy: BriefNodesCopyPayload;
  phenomenonDecide: BriefPhenomenonPayload;
  phenomenonPropose: BriefPhenomenonPayload;
  pontusEventTrigger: BriefCharacterPayload;
  potentialAward: BriefCharacterPayload;
  potentialUpdate: BriefCharacterPayload;
  projectRoll: BriefCheckPayload;
  raceCreate: BriefRacePayload;
  raceDelete: BriefRacePayload;
  sessionEnd: BriefCampaignPayload;
  sessionStart: BriefCampaignPayload;
  timePass: BriefCampaignPayload;
  triggerFire: BriefCampaignPayload;
  turnAdvance: BriefCampaignPayload;
}
