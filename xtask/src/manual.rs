//! Follows a section of the documentation as a reader would, so that its examples cannot rot.
//!
//! | fenced block | what happens |
//! |---|---|
//! | `sh` | Bash runs it, and every command must succeed. |
//! | `c title="src/main.c"`, in any language | It is saved under that name. |
//! | `text`, next after an `sh` block | That block must have printed each of its lines. |
//! | any other | Nothing. |

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::shell::{Run, command, root};

/// A fenced block.
#[derive(Debug)]
pub struct Block {
    /// What follows the opening fence, such as `sh`.
    pub info: String,
    /// Its lines.
    pub text: String,
}

/// The blocks between a heading and the next one. `page` starts at the top of the repository.
pub fn blocks(page: &str, heading: &str) -> Result<Vec<Block>> {
    let markdown = fs::read_to_string(root().join(page)).with_context(|| format!("no {page}"))?;
    let (mut events, mut is_within, mut blocks) = (Parser::new(&markdown), false, Vec::new());
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                is_within = text_until(&mut events, TagEnd::Heading(level)) == heading;
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if is_within => {
                let text = text_until(&mut events, TagEnd::CodeBlock);
                blocks.push(Block { info: info.into_string(), text });
            }
            _ => {}
        }
    }
    ensure!(!blocks.is_empty(), "{page} has no examples under `{heading}`");
    Ok(blocks)
}

fn text_until(events: &mut Parser<'_>, end: TagEnd) -> String {
    let inner = events.take_while(|event| *event != Event::End(end));
    inner
        .filter_map(|event| match event {
            Event::Text(text) | Event::Code(text) => Some(text.into_string()),
            _ => None,
        })
        .collect()
}

/// Follows one section. Each `sh` block starts in `folder`, with these variables added to its
/// environment. Returns all that the blocks printed to standard output.
pub fn follow(
    page: &str,
    heading: &str,
    folder: &Path,
    variables: &[(&str, &OsStr)],
) -> Result<String> {
    let (mut transcript, mut latest) = (String::new(), None);
    for Block { info, text } in blocks(page, heading)? {
        let printed: Option<String> = latest.take();
        if let Some((_, name)) = info.split_once(" title=") {
            let path = folder.join(name.trim_matches('"'));
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)?;
        } else if info == "sh" {
            let mut bash = command("bash");
            bash.current_dir(folder).envs(variables.iter().copied());
            let output = bash.args(["-euo", "pipefail", "-c", &text]).read();
            let output = output.with_context(|| format!("{page}, under `{heading}`"))?;
            transcript += &output;
            latest = Some(output);
        } else if let ("text", Some(printed)) = (&*info, printed) {
            for line in text.lines() {
                let is_printed = printed.lines().any(|it| it.trim_end() == line.trim_end());
                ensure!(is_printed, "{page} shows `{line}`, but the output was\n{printed}");
            }
        }
    }
    Ok(transcript)
}
