//! Channels: named kinds of thing, and what each kind does to every other.

/// What one thing does to another that meets it. The order is from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Response {
    /// Nothing.
    Ignore,
    /// It notices, and lets it pass.
    Overlap,
    /// It stops it.
    Block,
}

impl Response {
    /// Every response.
    pub const ALL: &[Self] = &[Self::Block, Self::Overlap, Self::Ignore];

    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ignore => "ignore",
            Self::Overlap => "overlap",
            Self::Block => "block",
        }
    }
}

/// A kind of object or of query, in some [`Channels`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Channel(u8);

impl Channel {
    /// Balls.
    pub const BALL: Self = Self(0);
    /// The bed of the table.
    pub const CLOTH: Self = Self(1);
    /// Cushions and rails.
    pub const CUSHION: Self = Self(2);
    /// The space in a pocket. It overlaps everything.
    pub const POCKET: Self = Self(3);
    /// Props, unless they say otherwise.
    pub const PROP: Self = Self(4);
    /// Zones. They overlap everything.
    pub const TRIGGER: Self = Self(5);
    /// Queries for what can be seen, and any that name no channel.
    pub const SIGHT: Self = Self(6);
    /// Queries for the room that a cue has.
    pub const CUE: Self = Self(7);

    pub(crate) fn bit(self) -> u32 {
        1 << self.0
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

const BUILT_IN: [&str; 8] =
    ["ball", "cloth", "cushion", "pocket", "prop", "trigger", "sight", "cue"];

/// The built-in channels and any added to them, with a symmetric matrix of responses.
///
/// The matrix governs props and queries. Balls always collide with each other and the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Channels {
    names: Vec<String>,
    /// For each channel, its response to those up to itself.
    rows: Vec<Vec<Response>>,
    /// For each channel, its response to those added later.
    defaults: Vec<Response>,
}

impl Default for Channels {
    fn default() -> Self {
        let mut channels = Self { names: Vec::new(), rows: Vec::new(), defaults: Vec::new() };
        for (index, name) in (0..).zip(BUILT_IN) {
            let is_zone = [Channel::POCKET, Channel::TRIGGER].contains(&Channel(index));
            channels.push(name, if is_zone { Response::Overlap } else { Response::Block });
        }
        channels
    }
}

impl Channels {
    /// The most channels, the built-in ones included.
    pub const MAX_COUNT: usize = 32;

    /// Adds a channel. Its response to another is the lesser of their two defaults.
    pub fn add(&mut self, name: &str, default: Response) -> Result<Channel, ChannelError> {
        if self.find(name).is_some() {
            return Err(ChannelError::Exists);
        }
        if self.names.len() == Self::MAX_COUNT {
            return Err(ChannelError::TooMany);
        }
        Ok(self.push(name, default))
    }

    fn push(&mut self, name: &str, default: Response) -> Channel {
        self.names.push(name.to_owned());
        self.defaults.push(default);
        self.rows.push(self.defaults.iter().map(|other| default.min(*other)).collect());
        Channel((self.names.len() - 1) as u8)
    }

    /// Sets what two channels do to each other. Channels from elsewhere change nothing.
    pub fn set(&mut self, first: Channel, second: Channel, response: Response) {
        let (low, high) = (first.index().min(second.index()), first.index().max(second.index()));
        if let Some(row) = self.rows.get_mut(high) {
            row[low] = response;
        }
    }

    /// What two channels do to each other. Channels from elsewhere are ignored.
    pub fn response(&self, first: Channel, second: Channel) -> Response {
        let (low, high) = (first.index().min(second.index()), first.index().max(second.index()));
        self.rows.get(high).map_or(Response::Ignore, |row| row[low])
    }

    /// The channel of this name.
    pub fn find(&self, name: &str) -> Option<Channel> {
        self.iter().find(|(_, known)| *known == name).map(|(channel, _)| channel)
    }

    /// The name of a channel, unless it is from elsewhere.
    pub fn name(&self, channel: Channel) -> Option<&str> {
        self.names.get(channel.index()).map(String::as_str)
    }

    /// Every channel with its name, the built-in ones first.
    pub fn iter(&self) -> impl Iterator<Item = (Channel, &str)> {
        (0..).map(Channel).zip(self.names.iter().map(String::as_str))
    }
}

/// Why a channel could not be added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChannelError {
    /// The name is taken.
    #[error("there is already a channel of that name")]
    Exists,
    /// There are [`Channels::MAX_COUNT`] already.
    #[error("the limit is {} channels, {} of them built in", Channels::MAX_COUNT, BUILT_IN.len())]
    TooMany,
}
