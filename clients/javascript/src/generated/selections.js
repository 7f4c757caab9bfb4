// Made from schema/schema.graphql by `npm run generate`. Do not edit.

/** @type {string} */
export const OtherDie = `sides face label`;
/** @type {string} */
export const Roll = `pool dice threatDice result supplied label otherDice { ${OtherDie} }`;
/** @type {string} */
export const Progress = `size filled remaining`;
/** @type {string} */
export const PoolRoll = `faces dropped supplied`;
/** @type {string} */
export const Event = `__typename id cursor at actor { id } actorName tokenName actionId origin bookkeeping undone undoesActionId seenByTable endsAction summary
  ... on ActionUndone { undoneActionId }
  ... on AfflictionChanged { characterId afflictionId }
  ... on ChallengeChanged { challengeId }
  ... on CharacterChanged { characterId }
  ... on CheckChanged { checkId check { id status character { id } roll { ${Roll} } } }
  ... on CheckRolled { checkId check { id status character { id } roll { ${Roll} } } roll { ${Roll} } }
  ... on ClockAdded { clockId clockName afterClockId }
  ... on ClockChanged { clockId clockName previous { ${Progress} } current { ${Progress} } reason fields }
  ... on ClockEnded { clockId clockName outcome reason }
  ... on ClockHinted { clockId clockName text }
  ... on ClockRemoved { clockId clockName }
  ... on ClockTicked { clockId clockName cause before { ${Progress} } after { ${Progress} } rolls { ${PoolRoll} } reason }
  ... on ClocksReordered { clockIds }
  ... on GmNotice { gmNoticeReason: reason clockId }
  ... on MemberChanged { memberId }
  ... on PhenomenonChanged { characterId phenomenonId reason }
  ... on PontusEventTriggered { characterId severity sin reason }
  ... on RaceChanged { raceId }
  ... on RankChanged { characterId trait oldRank newRank rankCause reason sin means }
  ... on TimePassed { unit amount significant }
  ... on TriggerFired { trigger }`;
/** @type {string} */
export const Member = `id name role externalIds hasLogin allowActAs`;
/** @type {string} */
export const Campaign = `id name externalIds me { ${Member} } sessionNumber inConflict turnNumber strictDice maxImpact metadata`;
/** @type {string} */
export const CampaignPayload = `events { ${Event} } campaign { ${Campaign} }`;
/** @type {string} */
export const Affliction = `id character { id } kind name status healing { id } canPrevent`;
/** @type {string} */
export const Rank = `current max awardedThisSession canSpend canAward`;
/** @type {string} */
export const Phenomenon = `id character { id } kind description status`;
/** @type {string} */
export const Potential = `pureblood purpose { ${Rank} } ether { ${Rank} } chaos spentThisTurn backstory phenomena { ${Phenomenon} }`;
/** @type {string} */
export const Character = `id name player { id } potential { ${Potential} } externalIds metadata notes clientId secret canAct afflictions { ${Affliction} }`;
/** @type {string} */
export const AfflictionPayload = `events { ${Event} } affliction { ${Affliction} } character { ${Character} }`;
/** @type {string} */
export const CampaignMarkReadPayload = `campaign { ${Campaign} }`;
/** @type {string} */
export const Challenge = `id name description clientId status conflict result`;
/** @type {string} */
export const ChallengePayload = `events { ${Event} } challenge { ${Challenge} }`;
/** @type {string} */
export const CharacterPayload = `events { ${Event} } character { ${Character} }`;
/** @type {string} */
export const CheckClock = `clock { id } times holdBack`;
/** @type {string} */
export const Check = `id status roller { id } character { id } challenge { id } project { id } roll { ${Roll} } approach secret clocks { ${CheckClock} } metadata onlyNamed rerollCount earnsAnotherRoll canResolve canReroll`;
/** @type {string} */
export const CheckPayload = `events { ${Event} } check { ${Check} }`;
/** @type {string} */
export const Hint = `id text at`;
/** @type {string} */
export const Race = `id mode clocks { id } decided winners { id }`;
/** @type {string} */
export const ResultTicks = `result times`;
/** @type {string} */
export const RealTime = `seconds cron timeZone nextTickAt`;
/** @type {string} */
export const Effect = `when at action clock { id } amount text unit`;
/** @type {string} */
export const Forecast = `expectedTicks`;
/** @type {string} */
export const Clock = `id name kind form status visibility color hints { ${Hint} } discardReason character { id } challenge { ${Challenge} } externalIds clientId description tags race { ${Race} } version canTick canRestore canRollProject canPause canEdit progress { ${Progress} } outcome traits triggers unit repeats playersMayTick ownerMayTick metadata minimum ticksOn { ${ResultTicks} } carryOver sizeStep realTime { ${RealTime} } paused sharedWith { id } effects { ${Effect} } gmActions notes revealOnEnd startsAfter { id } startsAfterAny alwaysInPlay onlyOwnChecks endsChallenge forecast { ${Forecast} }`;
/** @type {string} */
export const ClockPayload = `events { ${Event} } clock { ${Clock} }`;
/** @type {string} */
export const Token = `id name campaignId role permission expiresAt parentId createdAt lastUsedAt`;
/** @type {string} */
export const Identity = `id providerId name`;
/** @type {string} */
export const User = `id name token { ${Token} } identities { ${Identity} }`;
/** @type {string} */
export const UserUpdatePayload = `user { ${User} }`;
/** @type {string} */
export const MemberPayload = `events { ${Event} } member { ${Member} } secret campaign { ${Campaign} }`;
/** @type {string} */
export const Invite = `id role memberId replaceLogin usesLeft expiresAt`;
/** @type {string} */
export const InvitePayload = `invite { ${Invite} } code`;
/** @type {string} */
export const Node = `id`;
/** @type {string} */
export const MetadataPayload = `events { ${Event} } node { ${Node} }`;
/** @type {string} */
export const NodesCopyPayload = `events { ${Event} } nodes { ${Node} }`;
/** @type {string} */
export const PairingPayload = `code expiresAt`;
/** @type {string} */
export const UserPayload = `user { ${User} } secret`;
/** @type {string} */
export const PhenomenonPayload = `events { ${Event} } phenomenon { ${Phenomenon} } character { ${Character} }`;
/** @type {string} */
export const RacePayload = `events { ${Event} } race { ${Race} }`;
/** @type {string} */
export const SignInStartPayload = `url`;
/** @type {string} */
export const TokenPayload = `token { ${Token} } secret`;
/** @type {string} */
export const UserDeletePayload = `userId`;
/** @type {string} */
export const WebhookDelivery = `messageId eventType at milliseconds status error`;
/** @type {string} */
export const Webhook = `id url format audience events tag clockIds ownerId createdAt disabledReason failingSince enabled deliveries { ${WebhookDelivery} }`;
/** @type {string} */
export const WebhookPayload = `webhook { ${Webhook} } secret`;
/** @type {string} */
export const WebhookTestPayload = `webhook { ${Webhook} } delivery { ${WebhookDelivery} }`;
/** @type {string} */
export const InvitePreview = `campaignName role memberName`;
/** @type {string} */
export const SignInProvider = `id name`;

/** @type {Record<string, { input: string, keyed: boolean, payload: string, brief?: string } | undefined>} */
export const MUTATIONS = {
  actionUndo: { input: "ActionUndoInput", keyed: true, payload: CampaignPayload, brief: "events { id actionId at summary } campaign { id }" },
  afflictionHeal: { input: "AfflictionHealInput", keyed: true, payload: AfflictionPayload, brief: "events { id actionId at summary } affliction { id } character { id }" },
  afflictionPrevent: { input: "AfflictionPreventInput", keyed: true, payload: AfflictionPayload, brief: "events { id actionId at summary } affliction { id } character { id }" },
  campaignCreate: { input: "CampaignCreateInput", keyed: true, payload: CampaignPayload, brief: "events { id actionId at summary } campaign { id }" },
  campaignDelete: { input: "CampaignDeleteInput", keyed: false, payload: CampaignPayload },
  campaignMarkRead: { input: "CampaignMarkReadInput", keyed: false, payload: CampaignMarkReadPayload },
  campaignUpdate: { input: "CampaignUpdateInput", keyed: true, payload: CampaignPayload, brief: "events { id actionId at summary } campaign { id }" },
  challengeCopy: { input: "ChallengeCopyInput", keyed: true, payload: ChallengePayload, brief: "events { id actionId at summary } challenge { id }" },
  challengeCreate: { input: "ChallengeCreateInput", keyed: true, payload: ChallengePayload, brief: "events { id actionId at summary } challenge { id }" },
  challengeDelete: { input: "ChallengeDeleteInput", keyed: true, payload: ChallengePayload, brief: "events { id actionId at summary } challenge { id }" },
  challengeEnd: { input: "ChallengeEndInput", keyed: true, payload: ChallengePayload, brief: "events { id actionId at summary } challenge { id }" },
  challengeStart: { input: "ChallengeStartInput", keyed: true, payload: ChallengePayload, brief: "events { id actionId at summary } challenge { id }" },
  challengeUpdate: { input: "ChallengeUpdateInput", keyed: true, payload: ChallengePayload, brief: "events { id actionId at summary } challenge { id }" },
  chaosGain: { input: "ChaosGainInput", keyed: true, payload: CharacterPayload, brief: "events { id actionId at summary } character { id }" },
  chaosShed: { input: "ChaosShedInput", keyed: true, payload: CharacterPayload, brief: "events { id actionId at summary } character { id }" },
  characterAfflict: { input: "CharacterAfflictInput", keyed: true, payload: AfflictionPayload, brief: "events { id actionId at summary } affliction { id } character { id }" },
  characterCreate: { input: "CharacterCreateInput", keyed: true, payload: CharacterPayload, brief: "events { id actionId at summary } character { id }" },
  characterDelete: { input: "CharacterDeleteInput", keyed: true, payload: CharacterPayload, brief: "events { id actionId at summary } character { id }" },
  characterUpdate: { input: "CharacterUpdateInput", keyed: true, payload: CharacterPayload, brief: "events { id actionId at summary } character { id }" },
  checkCancel: { input: "CheckCancelInput", keyed: true, payload: CheckPayload, brief: "events { id actionId at summary } check { id }" },
  checkReroll: { input: "CheckRerollInput", keyed: true, payload: CheckPayload, brief: "events { id actionId at summary } check { id }" },
  checkResolve: { input: "CheckResolveInput", keyed: true, payload: CheckPayload, brief: "events { id actionId at summary } check { id }" },
  checkRoll: { input: "CheckRollInput", keyed: true, payload: CheckPayload, brief: "events { id actionId at summary } check { id }" },
  clockCreate: { input: "ClockCreateInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockDelete: { input: "ClockDeleteInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockDiscard: { input: "ClockDiscardInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockEnd: { input: "ClockEndInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockHint: { input: "ClockHintInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockMove: { input: "ClockMoveInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockPause: { input: "ClockPauseInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockPush: { input: "ClockPushInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockRestore: { input: "ClockRestoreInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockSet: { input: "ClockSetInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockStart: { input: "ClockStartInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockTick: { input: "ClockTickInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  clockUpdate: { input: "ClockUpdateInput", keyed: true, payload: ClockPayload, brief: "events { id actionId at summary } clock { id }" },
  etherSpend: { input: "EtherSpendInput", keyed: true, payload: CharacterPayload, brief: "events { id actionId at summary } character { id }" },
  identityUnlink: { input: "IdentityUnlinkInput", keyed: false, payload: UserUpdatePayload },
  inviteAccept: { input: "InviteAcceptInput", keyed: true, payload: MemberPayload },
  inviteCreate: { input: "InviteCreateInput", keyed: false, payload: InvitePayload },
  inviteRevoke: { input: "InviteRevokeInput", keyed: false, payload: InvitePayload },
  memberAdd: { input: "MemberAddInput", keyed: true, payload: MemberPayload, brief: "events { id actionId at summary } member { id } secret campaign { id }" },
  memberRemove: { input: "MemberRemoveInput", keyed: true, payload: MemberPayload, brief: "events { id actionId at summary } member { id } secret campaign { id }" },
  memberUpdate: { input: "MemberUpdateInput", keyed: true, payload: MemberPayload, brief: "events { id actionId at summary } member { id } secret campaign { id }" },
  metadataSet: { input: "MetadataSetInput", keyed: true, payload: MetadataPayload, brief: "events { id actionId at summary } node { id }" },
  nodesCopy: { input: "NodesCopyInput", keyed: true, payload: NodesCopyPayload, brief: "events { id actionId at summary } nodes { id }" },
  pairingCreate: { input: "PairingCreateInput", keyed: false, payload: PairingPayload },
  pairingRedeem: { input: "PairingRedeemInput", keyed: true, payload: UserPayload },
  phenomenonDecide: { input: "PhenomenonDecideInput", keyed: true, payload: PhenomenonPayload, brief: "events { id actionId at summary } phenomenon { id } character { id }" },
  phenomenonPropose: { input: "PhenomenonProposeInput", keyed: true, payload: PhenomenonPayload, brief: "events { id actionId at summary } phenomenon { id } character { id }" },
  pontusEventTrigger: { input: "PontusEventTriggerInput", keyed: true, payload: CharacterPayload, brief: "events { id actionId at summary } character { id }" },
  potentialAward: { input: "PotentialAwardInput", keyed: true, payload: CharacterPayload, brief: "events { id actionId at summary } character { id }" },
  potentialUpdate: { input: "PotentialUpdateInput", keyed: true, payload: CharacterPayload, brief: "events { id actionId at summary } character { id }" },
  projectRoll: { input: "ProjectRollInput", keyed: true, payload: CheckPayload, brief: "events { id actionId at summary } check { id }" },
  raceCreate: { input: "RaceCreateInput", keyed: true, payload: RacePayload, brief: "events { id actionId at summary } race { id }" },
  raceDelete: { input: "RaceDeleteInput", keyed: true, payload: RacePayload, brief: "events { id actionId at summary } race { id }" },
  sessionEnd: { input: "SessionEndInput", keyed: true, payload: CampaignPayload, brief: "events { id actionId at summary } campaign { id }" },
  sessionStart: { input: "SessionStartInput", keyed: true, payload: CampaignPayload, brief: "events { id actionId at summary } campaign { id }" },
  signInFinish: { input: "SignInFinishInput", keyed: false, payload: UserPayload },
  signInStart: { input: "SignInStartInput", keyed: false, payload: SignInStartPayload },
  timePass: { input: "TimePassInput", keyed: true, payload: CampaignPayload, brief: "events { id actionId at summary } campaign { id }" },
  tokenCreate: { input: "TokenCreateInput", keyed: false, payload: TokenPayload },
  tokenRevoke: { input: "TokenRevokeInput", keyed: false, payload: TokenPayload },
  triggerFire: { input: "TriggerFireInput", keyed: true, payload: CampaignPayload, brief: "events { id actionId at summary } campaign { id }" },
  turnAdvance: { input: "TurnAdvanceInput", keyed: true, payload: CampaignPayload, brief: "events { id actionId at summary } campaign { id }" },
  userCreate: { input: "UserCreateInput", keyed: true, payload: UserPayload },
  userDelete: { input: "UserDeleteInput", keyed: false, payload: UserDeletePayload },
  userUpdate: { input: "UserUpdateInput", keyed: false, payload: UserUpdatePayload },
  webhookCreate: { input: "WebhookCreateInput", keyed: false, payload: WebhookPayload },
  webhookDelete: { input: "WebhookDeleteInput", keyed: false, payload: WebhookPayload },
  webhookTest: { input: "WebhookTestInput", keyed: false, payload: WebhookTestPayload },
  webhookUpdate: { input: "WebhookUpdateInput", keyed: false, payload: WebhookPayload },
};

/**
 * An empty value for every field of the things that the mirror shows before the server has created them.
 * @type {Record<"Challenge" | "Character" | "Clock", any>}
 */
export const BLANKS = {
  Challenge: { id: "", name: "", description: null, clientId: null, status: "", conflict: false, result: null },
  Character: { id: "", name: "", player: null, potential: null, externalIds: [], metadata: null, notes: null, clientId: null, secret: false, canAct: false, afflictions: [] },
  Clock: { id: "", name: "", kind: "", form: "", status: "", visibility: "", color: null, hints: [], discardReason: null, character: null, challenge: null, externalIds: [], clientId: null, description: null, tags: [], race: null, version: 0, canTick: false, canRestore: false, canRollProject: false, canPause: false, canEdit: false, progress: null, outcome: null, traits: null, triggers: null, unit: null, repeats: null, playersMayTick: null, ownerMayTick: null, metadata: null, minimum: null, ticksOn: null, carryOver: null, sizeStep: null, realTime: null, paused: null, sharedWith: null, effects: null, gmActions: null, notes: null, revealOnEnd: null, startsAfter: null, startsAfterAny: null, alwaysInPlay: null, onlyOwnChecks: null, endsChallenge: null, forecast: null },
};
