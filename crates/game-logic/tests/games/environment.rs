//! The environment for learning agents.

use cueframe_game_logic::{
    Action, ActionError, Budget, Choice, Environment, Finder, GameKind, HouseOption, Play, Side,
    Snapshot, StrokeNoise,
};

use crate::harness::{Told, engine, start, stroke};

fn noisy(kind: GameKind, seed: u64) -> Environment {
    let mut environment = Environment::new(start(kind, &[]), engine(kind), StrokeNoise::HUMAN);
    environment.reset(seed);
    environment
}

fn any_action(environment: &Environment) -> Action {
    let game = environment.game();
    game.awaits()
        .choices
        .first()
        .map_or(Action::Play(Play::new(stroke(game, 3.0, -5.0))), |&it| Action::Choose(it))
}

fn run(environment: &mut Environment) -> Snapshot {
    for _ in 0..2 {
        if environment.game().turn().is_some() {
            environment.step(&any_action(environment)).unwrap();
        }
    }
    environment.save()
}

#[test]
fn a_seed_fixes_the_episode_and_a_restored_one_goes_on_the_same_way() {
    for &kind in GameKind::ALL {
        let mut environment = noisy(kind, 5);
        let (halfway, end) = (run(&mut environment), run(&mut environment));
        assert_eq!(run(&mut noisy(kind, 5)), halfway);
        assert_ne!(run(&mut noisy(kind, 6)).state.balls, halfway.state.balls);
        let mut other = noisy(kind, 9);
        other.restore(halfway).unwrap();
        assert_eq!(run(&mut other), end);
    }
}

#[test]
fn an_illegal_action_or_state_changes_nothing() {
    let mut environment = noisy(GameKind::NineBall, 1);
    let before = environment.save();
    assert_eq!(
        environment.step(&Action::Choose(Choice::Accept)),
        Err(ActionError::NotOffered(Choice::Accept))
    );
    assert!(environment.restore(noisy(GameKind::EightBall, 2).save()).is_err());
    assert_eq!(environment.save(), before);
}

#[test]
fn the_reward_is_the_lead_gained_and_ten_for_the_game() {
    let kind = GameKind::FourBall;
    let mut environment =
        Environment::new(start(kind, &[(HouseOption::Points, 2)]), engine(kind), StrokeNoise::NONE);
    let rewards = [(); 2].map(|()| {
        let found =
            Finder::default().find(environment.game(), environment.simulator(), &Budget::new(3000));
        environment.step(&Action::Play(found.unwrap()[0].play)).unwrap().reward
    });
    assert_eq!(rewards, [1.0, 11.0]);

    let mut snooker = noisy(GameKind::Snooker, 0);
    let step = snooker.step(&Action::Play(Play::new(stroke(snooker.game(), 0.05, 180.0)))).unwrap();
    assert_eq!((step.side, step.reward), (Side::First, -4.0));
}
