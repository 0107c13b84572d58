//! Playing a friend through a server, which alone judges.
//!
//! The player holds any number of seats, and is connected to one room at a time. That room has a
//! table of its own beside the game's and the practice table, which is never saved here: the server
//! keeps it. The other rooms are only visited, to learn whose turn it is and to fetch what has ended.

mod archive;
mod connection;
mod cues;
mod fair_play;
mod joining;
mod new_room;
mod note;
mod room;
mod table;
mod visits;

use std::time::Duration;

use cueframe_formats::online::{Proposal, Remark, Request, RoomLink, ServerAddress};
use cueframe_formats::session::seats::{RoomAddress, Seats};
use cueframe_game_logic::PlayerName;

use self::connection::Wire;
use self::new_room::Posting;
pub(crate) use self::new_room::RoomForm;
pub(crate) use self::note::OnlineNote;
pub(crate) use self::room::{Room, Trouble};
use self::table::OnlineTable;
use self::visits::Visits;
use super::State;
use crate::game::{Effect, NetworkEvent};
use crate::storage;

/// What a player has said stays up for this many seconds.
const REMARK_TIME: f64 = 6.0;

#[derive(Default)]
pub(crate) struct Online {
    pub(crate) seats: Seats,
    /// The seats as they were last sent to be saved.
    saved_seats: Seats,
    /// The address of the game's own page, in a browser.
    pub(crate) page: Option<ServerAddress>,
    /// Secret bytes that the shell has given for this step, until they are used.
    random: Option<[u8; 16]>,
    /// Whether the first step, which is yet to come, may go back to the last run's table.
    may_return: bool,
    wire: Wire,
    /// The room that *Play a friend* would open, beside the rules in the new-game dialog.
    pub(crate) form: RoomForm,
    posting: Option<Posting>,
    /// The room that the player is connected to, at whichever table.
    pub(crate) room: Option<Room>,
    /// That room's table, while the player is at it.
    table: Option<OnlineTable>,
    /// Whether the player waits in the list of games for that room to answer.
    is_awaiting_table: bool,
    visits: Visits,
    /// The notice of what was said last, and when it goes.
    remark: Option<(String, f64)>,
}

#[derive(Clone, Debug)]
pub(crate) enum OnlineCommand {
    /// Goes to the table of the game in progress, or else opens the pages of online play.
    Show,
    SetForm(RoomForm),
    /// Names the player in the rooms to come.
    SetName(Option<PlayerName>),
    /// Gives that name to the present room, in which the player has none yet.
    Introduce,
    /// Follows the link that was typed, which is `None` if it is none.
    Join(Option<RoomLink>),
    Resume(RoomAddress),
    /// Gives a seat up for good. It has been confirmed already.
    Forget(RoomAddress),
    Copy(RoomLink),
    Share(RoomLink),
    Say(Remark),
    Propose(Proposal),
    Accept(Proposal),
    /// Refuses the opponent's proposal, or withdraws the player's own.
    Decline(Proposal),
}

/// One page of the dialog of online play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnlinePage {
    NewRoom,
    Games,
    Links,
    Remarks,
}

impl Online {
    pub(super) fn new(seats: Seats) -> Self {
        Self { saved_seats: seats.clone(), seats, ..Self::default() }
    }

    /// The window's clock, in seconds, which runs on while no frame is drawn.
    pub(crate) fn now(&self) -> f64 {
        self.wire.now
    }

    /// How soon something is due without any input.
    pub(in crate::game) fn next_due(&self) -> Option<Duration> {
        let room = self.room.as_ref();
        let clock = room.filter(|_| self.table.is_some()).and_then(|it| it.clock(self.now()));
        let times = [
            room.and_then(Room::due),
            self.visits.due(),
            self.posting.as_ref().map(|posting| posting.deadline),
            self.table.as_ref().and_then(|table| table.own_cue.due()),
            self.remark.as_ref().map(|&(_, until)| until),
            // The clock is shown in whole seconds.
            clock.filter(|&left| left > 0.0).map(|left| self.now() + left.fract() + 0.01),
        ];
        let first = times.into_iter().flatten().reduce(f64::min)?;
        Some(Duration::from_secs_f64((first - self.now()).max(0.0)))
    }

    pub(crate) fn link_text(&self, link: &RoomLink) -> String {
        link.write(self.page.as_ref().map(ServerAddress::as_str))
    }
}

impl State {
    /// Takes in the window's clock, in seconds, and the secret bytes of this step.
    pub(in crate::game) fn begin_online_step(&mut self, now: f64, random: Option<[u8; 16]>) {
        self.online.wire.now = now;
        self.online.random = random;
        if std::mem::take(&mut self.online.may_return) {
            self.return_to_last_table();
        }
    }

    pub(super) fn change_online(&mut self, command: OnlineCommand) {
        match command {
            OnlineCommand::Show => self.show_online(),
            OnlineCommand::SetForm(form) => self.online.form = form,
            OnlineCommand::SetName(name) => self.online.seats.name = name,
            OnlineCommand::Introduce => self.rejoin(),
            OnlineCommand::Join(link) => self.follow_link(link),
            OnlineCommand::Resume(address) => self.open_room(address),
            OnlineCommand::Forget(address) => self.forget_seat(&address),
            OnlineCommand::Copy(link) => self.hand_out(&link, Effect::Copy),
            OnlineCommand::Share(link) => self.hand_out(&link, Effect::Share),
            OnlineCommand::Say(remark) => {
                self.show_dialog(None);
                self.tell_room(|_| Request::Say(remark));
            }
            OnlineCommand::Propose(what) if self.may_propose(what) => {
                self.tell_room(|play| Request::Propose { play, what });
            }
            OnlineCommand::Propose(_) => {}
            OnlineCommand::Accept(what) => self.tell_room(|play| Request::Accept { play, what }),
            OnlineCommand::Decline(what) => self.tell_room(|play| Request::Decline { play, what }),
        }
    }

    pub(super) fn receive_network(&mut self, event: NetworkEvent) {
        self.receive_for_new_room(&event);
        self.receive_for_visit(&event);
        self.receive_for_room(&event);
    }

    /// Does what is due on the network, and asks the shell for all that has been left for it.
    pub(in crate::game) fn tend_online(&mut self) {
        self.show_own_cue();
        self.tend_posting();
        self.archive_finished_games();
        self.tend_visits();
        let online = &mut self.online;
        if let Some(room) = &mut online.room {
            room.tend(&mut online.wire);
        }
        if let Some((text, _)) = online.remark.take_if(|(_, until)| *until <= online.wire.now) {
            self.panels.notice.take_if(|notice| notice.text == text);
        }
        // A new seat is stored before the server hears of it.
        if online.saved_seats != online.seats {
            online.saved_seats = online.seats.clone();
            let save = storage::Request::SaveSeats(Box::new(online.seats.clone()));
            self.effects.push(Effect::Store(save));
        }
        self.effects.extend(online.wire.requests.drain(..).map(Effect::Network));
    }

    /// Sends what is not worth sending again. `request` is given the room's count of plays.
    fn tell_room(&mut self, request: impl FnOnce(u32) -> Request) {
        let online = &mut self.online;
        let room = online.room.as_ref().filter(|room| room.is_joined());
        match room.and_then(|room| Some((room, room.view.as_ref()?))) {
            Some((room, view)) => room.tell(&mut online.wire, &request(view.plays)),
            None => self.panels.show_error(self.words.get("online-not-sent")),
        }
    }

    fn hand_out(&mut self, link: &RoomLink, effect: fn(String) -> Effect) {
        self.effects.push(effect(self.online.link_text(link)));
        self.panels.show_notice(self.words.get("online-link-copied"));
    }

    /// Shows a notice that goes by itself. An error stays, since it matters more.
    fn show_briefly(&mut self, text: String) {
        if self.panels.notice.as_ref().is_none_or(|notice| !notice.is_error) {
            self.online.remark = Some((text.clone(), self.online.now() + REMARK_TIME));
            self.panels.show_notice(text);
        }
    }
}
