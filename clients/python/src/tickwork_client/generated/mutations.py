# Made from schema/schema.graphql by clients/python/generate.py. Do not edit.

from typing import Unpack

from ..calls import Caller
from . import inputs, models

class Mutations(Caller):
    """A method for each mutation. Its keyword arguments are the fields of the input."""

    async def action_undo(self, **input: Unpack[inputs.ActionUndoInput]) -> models.CampaignPayload:
        """Takes back all of the newest action: its ticks, endings, links, races and spends. Repeat it to go back up to
        100 actions. Changes to members, invites, tokens and webhooks are not undone. The action's events stay in the
        history. GMs only. Undoing what another token did needs PREPARE. Permission: PLAY."""
        return await self._mutate("actionUndo", "ActionUndoInput", input, models.CampaignPayload)

    async def affliction_heal(self, **input: Unpack[inputs.AfflictionHealInput]) -> models.AfflictionPayload:
        """Heals an affliction now, and discards its timer. GMs only. Permission: PLAY."""
        return await self._mutate("afflictionHeal", "AfflictionHealInput", input, models.AfflictionPayload)

    async def affliction_prevent(self, **input: Unpack[inputs.AfflictionPreventInput]) -> models.AfflictionPayload:
        """Spends 1 Purpose so that one affliction never happened. This is possible until the turn advances, time
        passes, or a session starts or ends. Permission: PLAY."""
        return await self._mutate("afflictionPrevent", "AfflictionPreventInput", input, models.AfflictionPayload)

    async def campaign_create(self, **input: Unpack[inputs.CampaignCreateInput]) -> models.CampaignPayload:
        """Founds a campaign, with the caller as GM. Not allowed with a scoped token. Permission: MANAGE."""
        return await self._mutate("campaignCreate", "CampaignCreateInput", input, models.CampaignPayload)

    async def campaign_delete(self, **input: Unpack[inputs.CampaignDeleteInput]) -> models.CampaignPayload:
        """Deletes the campaign and its history for good. GMs only, and not with a scoped token. Permission: MANAGE."""
        return await self._mutate("campaignDelete", "CampaignDeleteInput", input, models.CampaignPayload, keyed=False)

    async def campaign_mark_read(self, **input: Unpack[inputs.CampaignMarkReadInput]) -> models.CampaignMarkReadPayload:
        """Moves the caller's read mark, which only ever goes forward. The mark is private, shared by the caller's
        devices, and makes no event. Not allowed with a token scoped to SPECTATOR, or while acting as another member.
        Permission: PLAY."""
        return await self._mutate("campaignMarkRead", "CampaignMarkReadInput", input, models.CampaignMarkReadPayload, keyed=False)

    async def campaign_update(self, **input: Unpack[inputs.CampaignUpdateInput]) -> models.CampaignPayload:
        """Edits the campaign. GMs only. A field that is left out is unchanged, and null clears a field. Permission:
        MANAGE."""
        return await self._mutate("campaignUpdate", "CampaignUpdateInput", input, models.CampaignPayload)

    async def challenge_copy(self, **input: Unpack[inputs.ChallengeCopyInput]) -> models.ChallengePayload:
        """Makes a fresh PREPARED copy. Clocks that have run are empty again, and a clock that was revealed by ending
        gets its earlier visibility back. Hints, external ids, and links and races to clocks outside the challenge are
        not copied. GMs only. Permission: PREPARE."""
        return await self._mutate("challengeCopy", "ChallengeCopyInput", input, models.ChallengePayload)

    async def challenge_create(self, **input: Unpack[inputs.ChallengeCreateInput]) -> models.ChallengePayload:
        """Prepares a challenge with its clocks, links and races. GMs only. Permission: PREPARE."""
        return await self._mutate("challengeCreate", "ChallengeCreateInput", input, models.ChallengePayload)

    async def challenge_delete(self, **input: Unpack[inputs.ChallengeDeleteInput]) -> models.ChallengePayload:
        """Deletes a challenge. GMs only. Permission: PREPARE."""
        return await self._mutate("challengeDelete", "ChallengeDeleteInput", input, models.ChallengePayload)

    async def challenge_end(self, **input: Unpack[inputs.ChallengeEndInput]) -> models.ChallengePayload:
        """Ends an ACTIVE challenge, and discards its unfinished clocks. GMs only. Permission: PREPARE."""
        return await self._mutate("challengeEnd", "ChallengeEndInput", input, models.ChallengePayload)

    async def challenge_start(self, **input: Unpack[inputs.ChallengeStartInput]) -> models.ChallengePayload:
        """Starts a PREPARED challenge, and those of its clocks that wait for no other and are not `pending`. GMs only.
        Permission: PREPARE."""
        return await self._mutate("challengeStart", "ChallengeStartInput", input, models.ChallengePayload)

    async def challenge_update(self, **input: Unpack[inputs.ChallengeUpdateInput]) -> models.ChallengePayload:
        """Edits a challenge. To move a clock in or out, use `clockUpdate`. GMs only. A field that is left out is
        unchanged, and null clears a field. Permission: PREPARE."""
        return await self._mutate("challengeUpdate", "ChallengeUpdateInput", input, models.ChallengePayload)

    async def chaos_gain(self, **input: Unpack[inputs.ChaosGainInput]) -> models.CharacterPayload:
        """Adds 1 Chaos. At 5 it adds none, and triggers a Pontus Event. GMs only. Permission: PLAY."""
        return await self._mutate("chaosGain", "ChaosGainInput", input, models.CharacterPayload)

    async def chaos_shed(self, **input: Unpack[inputs.ChaosShedInput]) -> models.CharacterPayload:
        """Takes Chaos away. GMs only. Permission: PLAY."""
        return await self._mutate("chaosShed", "ChaosShedInput", input, models.CharacterPayload)

    async def character_afflict(self, **input: Unpack[inputs.CharacterAfflictInput]) -> models.AfflictionPayload:
        """Afflicts a character. GMs only. Permission: PLAY."""
        return await self._mutate("characterAfflict", "CharacterAfflictInput", input, models.AfflictionPayload)

    async def character_create(self, **input: Unpack[inputs.CharacterCreateInput]) -> models.CharacterPayload:
        """Creates a character. Permission: PREPARE."""
        return await self._mutate("characterCreate", "CharacterCreateInput", input, models.CharacterPayload)

    async def character_delete(self, **input: Unpack[inputs.CharacterDeleteInput]) -> models.CharacterPayload:
        """Deletes a character with their afflictions, healing timers and phenomena, and cancels their held checks.
        Other clocks about them stay, and a secret character's become SECRET. For their player or a GM. Permission:
        PREPARE."""
        return await self._mutate("characterDelete", "CharacterDeleteInput", input, models.CharacterPayload)

    async def character_update(self, **input: Unpack[inputs.CharacterUpdateInput]) -> models.CharacterPayload:
        """Edits a character, for their player or a GM. For ranks, see `potentialUpdate`. A field that is left out is
        unchanged, and null clears a field. Permission: PREPARE."""
        return await self._mutate("characterUpdate", "CharacterUpdateInput", input, models.CharacterPayload)

    async def check_cancel(self, **input: Unpack[inputs.CheckCancelInput]) -> models.CheckPayload:
        """Drops a held check, which then moves nothing. Permission: PLAY."""
        return await self._mutate("checkCancel", "CheckCancelInput", input, models.CheckPayload)

    async def check_reroll(self, **input: Unpack[inputs.CheckRerollInput]) -> models.CheckPayload:
        """Spends 1 Ether to reroll a held check whole. The new result stands, even if worse. In conflict, once at most.
        Permission: PLAY."""
        return await self._mutate("checkReroll", "CheckRerollInput", input, models.CheckPayload)

    async def check_resolve(self, **input: Unpack[inputs.CheckResolveInput]) -> models.CheckPayload:
        """Lets a held check move its clocks, passing over any that is no longer ACTIVE. For its roller, its character's
        player or a GM. Permission: PLAY."""
        return await self._mutate("checkResolve", "CheckResolveInput", input, models.CheckPayload)

    async def check_roll(self, **input: Unpack[inputs.CheckRollInput]) -> models.CheckPayload:
        """Rolls a check, and unless it is held, moves every clock in play. Permission: PLAY."""
        return await self._mutate("checkRoll", "CheckRollInput", input, models.CheckPayload)

    async def clock_create(self, **input: Unpack[inputs.ClockCreateInput]) -> models.ClockPayload:
        """Adds a clock at the end of the board. A player may create OPEN clocks, and SECRET clocks shared with
        themselves. A clock that is created full starts as ENDED, with no ClockEnded event. Permission: PREPARE."""
        return await self._mutate("clockCreate", "ClockCreateInput", input, models.ClockPayload)

    async def clock_delete(self, **input: Unpack[inputs.ClockDeleteInput]) -> models.ClockPayload:
        """Deletes a clock, and takes it out of its races. A clock that waited for it stays PENDING for the GM to start.
        Permission: PREPARE."""
        return await self._mutate("clockDelete", "ClockDeleteInput", input, models.ClockPayload)

    async def clock_discard(self, **input: Unpack[inputs.ClockDiscardInput]) -> models.ClockPayload:
        """Takes a clock off the board and keeps it in the record, with no outcome. Permission: PREPARE."""
        return await self._mutate("clockDiscard", "ClockDiscardInput", input, models.ClockPayload)

    async def clock_end(self, **input: Unpack[inputs.ClockEndInput]) -> models.ClockPayload:
        """Ends an ACTIVE clock at its current progress, with its outcome and all that an ending sets off. Only
        `clockRestore` or `clockSet` makes it run again. A repeating clock starts again empty. GMs only. Permission:
        PREPARE."""
        return await self._mutate("clockEnd", "ClockEndInput", input, models.ClockPayload)

    async def clock_hint(self, **input: Unpack[inputs.ClockHintInput]) -> models.ClockPayload:
        """Tells the table something about a clock. A hint on a secret one shows once the clock does. GMs only.
        Permission: PLAY."""
        return await self._mutate("clockHint", "ClockHintInput", input, models.ClockPayload)

    async def clock_move(self, **input: Unpack[inputs.ClockMoveInput]) -> models.ClockPayload:
        """Changes the display order. GMs only. Permission: PREPARE."""
        return await self._mutate("clockMove", "ClockMoveInput", input, models.ClockPayload)

    async def clock_pause(self, **input: Unpack[inputs.ClockPauseInput]) -> models.ClockPayload:
        """Pauses or resumes a clock. Real time, `timePass` and turns do not tick a paused clock. On resuming, an
        interval continues with the seconds that were left, and cron times during the pause are skipped. See
        `Clock.canPause`. Permission: PLAY."""
        return await self._mutate("clockPause", "ClockPauseInput", input, models.ClockPayload)

    async def clock_push(self, **input: Unpack[inputs.ClockPushInput]) -> models.ClockPayload:
        """Drops one of a pool's dice without rolling, marks one of a track's boxes, or adds 1 to a COUNTER. Permission:
        PLAY."""
        return await self._mutate("clockPush", "ClockPushInput", input, models.ClockPayload)

    async def clock_restore(self, **input: Unpack[inputs.ClockRestoreInput]) -> models.ClockPayload:
        """Clears boxes, or adds dice to a pool, which grows to fit. An ENDED clock is ACTIVE again, but the
        consequences of its ending are not undone. Permission: PLAY."""
        return await self._mutate("clockRestore", "ClockRestoreInput", input, models.ClockPayload)

    async def clock_set(self, **input: Unpack[inputs.ClockSetInput]) -> models.ClockPayload:
        """Sets `filled`, for whoever may both tick and restore the clock. Filling the clock ends it, and an ENDED clock
        that is set below its size becomes ACTIVE again. Permission: PLAY."""
        return await self._mutate("clockSet", "ClockSetInput", input, models.ClockPayload)

    async def clock_start(self, **input: Unpack[inputs.ClockStartInput]) -> models.ClockPayload:
        """Starts a PENDING clock, or brings a discarded one back with the progress that it had. One that had never
        started comes back PENDING. GMs only. Permission: PREPARE."""
        return await self._mutate("clockStart", "ClockStartInput", input, models.ClockPayload)

    async def clock_tick(self, **input: Unpack[inputs.ClockTickInput]) -> models.ClockPayload:
        """Marks a track, or rolls a pool and drops each die that shows 3 or less. See `Clock.canTick`. Permission:
        PLAY."""
        return await self._mutate("clockTick", "ClockTickInput", input, models.ClockPayload)

    async def clock_update(self, **input: Unpack[inputs.ClockUpdateInput]) -> models.ClockPayload:
        """Edits a clock. Filling it ends it, with all that follows; emptying an ended one makes it ACTIVE again. A
        player may edit the clocks that they created, while those are open to them. A field that is left out is
        unchanged, and null clears a field. Permission: PREPARE."""
        return await self._mutate("clockUpdate", "ClockUpdateInput", input, models.ClockPayload)

    async def ether_spend(self, **input: Unpack[inputs.EtherSpendInput]) -> models.CharacterPayload:
        """Spends 1 Ether on a spell. In conflict a character spends one point a turn, of both traits together.
        Permission: PLAY."""
        return await self._mutate("etherSpend", "EtherSpendInput", input, models.CharacterPayload)

    async def identity_unlink(self, **input: Unpack[inputs.IdentityUnlinkInput]) -> models.UserUpdatePayload:
        """Stops an identity from logging in as the caller. The tokens that it gave stay. Not allowed with a scoped
        token. Permission: MANAGE."""
        return await self._mutate("identityUnlink", "IdentityUnlinkInput", input, models.UserUpdatePayload, keyed=False)

    async def invite_accept(self, **input: Unpack[inputs.InviteAcceptInput]) -> models.MemberPayload:
        """Joins a campaign. With no token it also makes a user, and returns their token. It never changes someone who
        is already a member."""
        return await self._mutate("inviteAccept", "InviteAcceptInput", input, models.MemberPayload)

    async def invite_create(self, **input: Unpack[inputs.InviteCreateInput]) -> models.InvitePayload:
        """Makes a code that lets people join. GMs only, and not with a scoped token. An expiring token cannot invite a
        GM. Permission: MANAGE."""
        return await self._mutate("inviteCreate", "InviteCreateInput", input, models.InvitePayload, keyed=False)

    async def invite_revoke(self, **input: Unpack[inputs.InviteRevokeInput]) -> models.InvitePayload:
        """Stops a code from working. GMs only. Permission: MANAGE."""
        return await self._mutate("inviteRevoke", "InviteRevokeInput", input, models.InvitePayload, keyed=False)

    async def member_add(self, **input: Unpack[inputs.MemberAddInput]) -> models.MemberPayload:
        """Seats a member with no login, for a bot to act as with the header `Tickwork-Act-As`. GMs only. A role other
        than PLAYER needs MANAGE. Permission: PLAY."""
        return await self._mutate("memberAdd", "MemberAddInput", input, models.MemberPayload)

    async def member_remove(self, **input: Unpack[inputs.MemberRemoveInput]) -> models.MemberPayload:
        """Removes a member, or leaves the campaign, and ends their streams. A removal voids all open invites and
        earlier picture links, and a GM's leaving voids the invites. A scoped or expiring token cannot remove a GM.
        Permission: MANAGE."""
        return await self._mutate("memberRemove", "MemberRemoveInput", input, models.MemberPayload)

    async def member_update(self, **input: Unpack[inputs.MemberUpdateInput]) -> models.MemberPayload:
        """Renames a member or changes their role. A campaign always keeps one GM who can log in. A field that is left
        out is unchanged. Permission: MANAGE."""
        return await self._mutate("memberUpdate", "MemberUpdateInput", input, models.MemberPayload)

    async def metadata_set(self, **input: Unpack[inputs.MetadataSetInput]) -> models.MetadataPayload:
        """Stores an integration's own data, such as a clock's place on a map. Whoever may edit the thing may set it. It
        cannot be undone, its event has `bookkeeping` set, and nothing is posted to Discord. Permission: PLAY."""
        return await self._mutate("metadataSet", "MetadataSetInput", input, models.MetadataPayload)

    async def nodes_copy(self, **input: Unpack[inputs.NodesCopyInput]) -> models.NodesCopyPayload:
        """Copies things as one action. A character brings the clocks about them, and a challenge brings its clocks and
        races. Each copy starts afresh and is as secret as its original, but a counter keeps its value. Links, races and
        effects among the copied things point to the copies. Other links and races, hints and external ids are not
        copied. GMs only. Permission: PREPARE."""
        return await self._mutate("nodesCopy", "NodesCopyInput", input, models.NodesCopyPayload)

    async def pairing_create(self, **input: Unpack[inputs.PairingCreateInput]) -> models.PairingPayload:
        """Creates a code that gives another device a token for the caller. The code works once, and only while the
        token that created it does. Not allowed with a scoped token. To make the device's token scoped, give both
        `campaignId` and `role`. Permission: MANAGE."""
        return await self._mutate("pairingCreate", "PairingCreateInput", input, models.PairingPayload, keyed=False)

    async def pairing_redeem(self, **input: Unpack[inputs.PairingRedeemInput]) -> models.UserPayload:
        """Trades a pairing code for a new token, which expires when the token that created the code does. It needs no
        token."""
        return await self._mutate("pairingRedeem", "PairingRedeemInput", input, models.UserPayload)

    async def phenomenon_decide(self, **input: Unpack[inputs.PhenomenonDecideInput]) -> models.PhenomenonPayload:
        """Approves or denies a phenomenon. It must serve the Clockwork, and neither aid the Pontus, cause Chaos nor
        contradict what has been told. An acquaintance owes nothing, and a chance encounter needs people who already
        meant to be there. All that is for the GM to judge. GMs only. Permission: PLAY."""
        return await self._mutate("phenomenonDecide", "PhenomenonDecideInput", input, models.PhenomenonPayload)

    async def phenomenon_propose(self, **input: Unpack[inputs.PhenomenonProposeInput]) -> models.PhenomenonPayload:
        """Proposes a phenomenon. Nothing is spent until the GM approves. Permission: PLAY."""
        return await self._mutate("phenomenonPropose", "PhenomenonProposeInput", input, models.PhenomenonPayload)

    async def pontus_event_trigger(self, **input: Unpack[inputs.PontusEventTriggerInput]) -> models.CharacterPayload:
        """Triggers a Pontus Event as severe as the character's Chaos. It removes no Chaos: use `chaosShed` for that.
        GMs only. Permission: PLAY."""
        return await self._mutate("pontusEventTrigger", "PontusEventTriggerInput", input, models.CharacterPayload)

    async def potential_award(self, **input: Unpack[inputs.PotentialAwardInput]) -> models.CharacterPayload:
        """Gives 1 point, once a session for each trait. If the rank is at its maximum, the award is refused and can
        still be given later. GMs only. Permission: PLAY."""
        return await self._mutate("potentialAward", "PotentialAwardInput", input, models.CharacterPayload)

    async def potential_update(self, **input: Unpack[inputs.PotentialUpdateInput]) -> models.CharacterPayload:
        """Edits maximums and ranks. With both maximums, it gives Potential to a character that had none. GMs only. A
        field that is left out is unchanged. Permission: PLAY."""
        return await self._mutate("potentialUpdate", "PotentialUpdateInput", input, models.CharacterPayload)

    async def project_roll(self, **input: Unpack[inputs.ProjectRollInput]) -> models.CheckPayload:
        """Marks a project with as many boxes as the highest die shows, less 2 for each threat die that shows 7 or 8.
        Permission: PLAY."""
        return await self._mutate("projectRoll", "ProjectRollInput", input, models.CheckPayload)

    async def race_create(self, **input: Unpack[inputs.RaceCreateInput]) -> models.RacePayload:
        """Sets clocks racing. GMs only. Permission: PREPARE."""
        return await self._mutate("raceCreate", "RaceCreateInput", input, models.RacePayload)

    async def race_delete(self, **input: Unpack[inputs.RaceDeleteInput]) -> models.RacePayload:
        """Calls a race off. Its clocks stay as they are. GMs only. Permission: PREPARE."""
        return await self._mutate("raceDelete", "RaceDeleteInput", input, models.RacePayload)

    async def session_end(self, **input: Unpack[inputs.SessionEndInput]) -> models.CampaignPayload:
        """Ends the running session. GMs only. Permission: PLAY."""
        return await self._mutate("sessionEnd", "SessionEndInput", input, models.CampaignPayload)

    async def session_start(self, **input: Unpack[inputs.SessionStartInput]) -> models.CampaignPayload:
        """Starts a game session, ending any that is running. Each character gains 1 Purpose (a pureblood 2) and 1
        Ether, up to the maximums. GMs only. Permission: PLAY."""
        return await self._mutate("sessionStart", "SessionStartInput", input, models.CampaignPayload)

    async def sign_in_finish(self, **input: Unpack[inputs.SignInFinishInput]) -> models.UserPayload:
        """With no token, logs in the identity's user, or makes one where sign-up is open. With a token that is not
        scoped and does not expire, links the identity to the caller. Either way it gives a new token."""
        return await self._mutate("signInFinish", "SignInFinishInput", input, models.UserPayload, keyed=False)

    async def sign_in_start(self, **input: Unpack[inputs.SignInStartInput]) -> models.SignInStartPayload:
        """Begins a sign-in. It needs no token."""
        return await self._mutate("signInStart", "SignInStartInput", input, models.SignInStartPayload, keyed=False)

    async def time_pass(self, **input: Unpack[inputs.TimePassInput]) -> models.CampaignPayload:
        """Lets time pass, for every clock that it moves. GMs only. Permission: PLAY."""
        return await self._mutate("timePass", "TimePassInput", input, models.CampaignPayload)

    async def token_create(self, **input: Unpack[inputs.TokenCreateInput]) -> models.TokenPayload:
        """Creates another token for the caller. Not allowed with a scoped token. To make the new token scoped, give
        both `campaignId` and `role`. Permission: MANAGE."""
        return await self._mutate("tokenCreate", "TokenCreateInput", input, models.TokenPayload, keyed=False)

    async def token_revoke(self, **input: Unpack[inputs.TokenRevokeInput]) -> models.TokenPayload:
        """Revokes a token and closes its open streams at once. Everything that it created is revoked too: tokens (and
        theirs in turn), open invites, webhooks and sign-ins. The token making this request is spared, along with what
        it created and the sign-in that issued it. A token that revokes itself is signing out, which works as
        `keepWhatItMade` does. A scoped token can revoke only itself."""
        return await self._mutate("tokenRevoke", "TokenRevokeInput", input, models.TokenPayload, keyed=False)

    async def trigger_fire(self, **input: Unpack[inputs.TriggerFireInput]) -> models.CampaignPayload:
        """Ticks each ACTIVE clock that lists the trigger, once. The table learns only of ticks that it sees. GMs only.
        Permission: PLAY."""
        return await self._mutate("triggerFire", "TriggerFireInput", input, models.CampaignPayload)

    async def turn_advance(self, **input: Unpack[inputs.TurnAdvanceInput]) -> models.CampaignPayload:
        """Ends the turn of a conflict: combat-round timers tick, approved phenomena occur, and everyone may spend
        again. GMs only. Permission: PLAY."""
        return await self._mutate("turnAdvance", "TurnAdvanceInput", input, models.CampaignPayload)

    async def user_create(self, **input: Unpack[inputs.UserCreateInput]) -> models.UserPayload:
        """Signs up, with no token. FORBIDDEN unless the server has open sign-up; an invite always works."""
        return await self._mutate("userCreate", "UserCreateInput", input, models.UserPayload)

    async def user_delete(self, **input: Unpack[inputs.UserDeleteInput]) -> models.UserDeletePayload:
        """Deletes the caller for good, with their tokens, identities and webhooks. Their seats stay, as members with no
        login. It is refused while they are a campaign's only GM who can log in. Not allowed with a scoped token.
        Permission: MANAGE."""
        return await self._mutate("userDelete", "UserDeleteInput", input, models.UserDeletePayload, keyed=False)

    async def user_update(self, **input: Unpack[inputs.UserUpdateInput]) -> models.UserUpdatePayload:
        """Renames the caller. Not allowed with a scoped token. Permission: MANAGE."""
        return await self._mutate("userUpdate", "UserUpdateInput", input, models.UserUpdatePayload, keyed=False)

    async def webhook_create(self, **input: Unpack[inputs.WebhookCreateInput]) -> models.WebhookPayload:
        """Makes a webhook, which gets the events from now on. GMs only, unless the audience is MEMBER. Not with a
        scoped token, `Tickwork-Act-As` or `Tickwork-View`. Permission: MANAGE."""
        return await self._mutate("webhookCreate", "WebhookCreateInput", input, models.WebhookPayload, keyed=False)

    async def webhook_delete(self, **input: Unpack[inputs.WebhookDeleteInput]) -> models.WebhookPayload:
        """Deletes a webhook. GMs only, unless the audience is MEMBER. Not with a scoped token, `Tickwork-Act-As` or
        `Tickwork-View`. Permission: MANAGE."""
        return await self._mutate("webhookDelete", "WebhookDeleteInput", input, models.WebhookPayload, keyed=False)

    async def webhook_test(self, **input: Unpack[inputs.WebhookTestInput]) -> models.WebhookTestPayload:
        """Sends a `WebhookTest` message once, out of turn, even if the webhook is off, and waits for the answer. GMs
        only, unless the audience is MEMBER. Not with a scoped token, `Tickwork-Act-As` or `Tickwork-View`. Permission:
        MANAGE."""
        return await self._mutate("webhookTest", "WebhookTestInput", input, models.WebhookTestPayload, keyed=False)

    async def webhook_update(self, **input: Unpack[inputs.WebhookUpdateInput]) -> models.WebhookPayload:
        """Edits a webhook. If it is backing off, it is tried at once. GMs only, unless the audience is MEMBER. Not with
        a scoped token, `Tickwork-Act-As` or `Tickwork-View`. A field that is left out is unchanged. Permission:
        MANAGE."""
        return await self._mutate("webhookUpdate", "WebhookUpdateInput", input, models.WebhookPayload, keyed=False)
