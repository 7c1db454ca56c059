use super::*;

/// The picture on the screen after each frame, as palette indices.
fn screens(gif: &[u8]) -> Vec<Vec<u8>> {
    let mut decoder = gif::Decoder::new(gif).unwrap();
    let width = usize::from(decoder.width());
    let (mut screen, mut screens) = (vec![0; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (row, pixels) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            screen[row * width + usize::from(frame.left)..][..pixels.len()].copy_from_slice(pixels);
        }
        screens.push(screen.clone());
    }
    screens
}

#[test]
fn an_animation_ends_on_the_picture_of_the_goal() {
    let folder = tempfile::tempdir().unwrap();
    let render = |line: &str, name: &str| {
        let ran = finish(command(&format!("render {line} --output {name}")).current_dir(&folder), "");
        std::fs::read(folder.path().join(name)).map_err(|_| (ran.status, ran.err))
    };
    let (moving, goal) =
        (screens(&render("'4 1 2/5 0 3'", "a.gif").unwrap()), screens(&render("'1 2 3/4 5 0'", "b.gif").unwrap()));
    let differing = |a: &[u8]| a.iter().zip(&goal[0]).filter(|(a, b)| a.abs_diff(**b) > 1).count();
    assert!(moving.len() == 1 + 5 * 5 && differing(&moving[25]) < 20 && differing(&moving[24]) > 1000);
    let svg = String::from_utf8(render("'1 2/0 3' --solution L", "c.svg").unwrap()).unwrap();
    assert!(svg.matches("<animateTransform").count() == 1 && svg.contains("110 110;110 110;10 110;10 110"), "{svg}");
    assert!(render("'1 2/0 3'", "d.PNG").unwrap().starts_with(b"\x89PNG"));
    assert_eq!(render("'1 2/0 3' --solution D", "e.gif").unwrap_err().0, 1);
    assert!(render("'1 2/0 3'", "f.jpg").unwrap_err().1.contains(".svg or .png or .gif"));
    let far = taquin("scramble --size 30 --seed 1").out;
    let taxicab = piped("check --format json", &far).json()["taxicab"].to_string();
    assert!(render(&format!("'{}'", far.trim()), "g.gif").unwrap_err().1.contains(&format!("at least {taxicab}")));
    assert_eq!(render("'1 2/3 0'", "c.svg").unwrap(), svg.as_bytes());
}

#[test]
fn steps_prints_each_board() {
    let out = taquin("solve '0 2/1 3' --steps").out;
    assert!(
        out.ends_with("\nMove 1 of 2: tile 1 up\n|1|2|\n| |3|\n\nMove 2 of 2: tile 3 left\n|1|2|\n|3| |\n"),
        "{out}"
    );
    assert_eq!(taquin("solve '0 2/1 3' --animate").out, out);
    assert_refused("solve '0 2/1 3' --steps --format json", "text");
}

#[test]
fn a_gif_plays_at_the_speed_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    for speed in [0.3, 7.0, 13.0, 29.0, 40.0, 50.0] {
        let line = format!("render '0 3/2 1' --speed {speed} --output a.gif --overwrite");
        assert_eq!(finish(command(&line).current_dir(&folder), "").status, 0);
        let mut decoder = gif::Decoder::new(std::fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
        let delays: Vec<u16> = std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay)).collect();
        // Six moves, between two rests of a second. Browsers lengthen a delay of under 2.
        let moving = delays.iter().map(|&delay| f64::from(delay)).sum::<f64>() - 200.0;
        assert!((moving - 600.0 / speed).abs() <= 0.5 && delays.iter().all(|&delay| delay >= 2), "{speed}: {delays:?}");
    }
}
