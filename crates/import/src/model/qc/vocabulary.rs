//! The commands and options that are known but not acted on. Names are in lower case.

use crate::model::clip_names::among;

/// GoldSrc's own, and those that later compilers for it added.
const GOLDSRC_COMMANDS: &str = "$modelname $cdtexture $scale $root $pivot $controller $body $bodygroup \
    $sequence $sequencegroup $sequencegroupsize $eyeposition $origin $bbox $cbox $mirrorbone $gamma $flags \
    $texturegroup $hgroup $hbox $attachment $externaltextures $cliptotextures $renamebone $texrendermode \
    $protected $keepbone $keepallbones $flatshade $fullbright $chrome $if $ifdef $ifndef $elif $else $endif";

const SOURCE_COMMANDS: &str = "$addsearchdir $allowactivityname $allowrootlods $alwayscollapse $ambientboost \
    $animation $animblocksize $append $appendsource $autocenter $bodygrouppreset $bonealwayssetup \
    $boneflexdriver $bonemerge $bonesaveframe $calctransitions $casttextureshadows $cdmaterials \
    $centerbonesonverts $checkuv $clampworldspace $cmdlist $collapsebones $collapsebonesaggressive \
    $collisionjoints $collisionmodel $collisiontext $constantdirectionallight $contents $continue \
    $declareanimation $declaresequence $defaultfadein $defaultfadeout $defaultweightlist $definebone \
    $donotcastshadows $donotcollapse $fakevta $forcephonemecrossfade $forcerealign $hboxset $heirarchy \
    $hierarchy $ikautoplaylock $ikchain $illumposition $includemodel $insertbone $internalname $jigglebone \
    $jointcontents $jointsurfaceprop $keyvalues $lcaseallsequences $limitrotation $lockbonelengths \
    $lockdefinebones $lod $maxeyedeflection $maxverts $minlod $model $mostlyopaque $motionrollback \
    $noforcedfade $obsolete $opaque $poseparameter $prepend $preservetriangleorder $proceduralbones \
    $realignbones $renamematerial $screenalign $sectionframes $shadowlod $skinnedlods $skipboneinbbox \
    $skiptransition $staticprop $subd $surfaceprop $unlockdefinebones $upaxis $weightlist";

/// Commands that move bones in a way that is not followed.
pub const UNAPPLIED_COMMANDS: &str =
    "$autocenter $defaultweightlist $heirarchy $hierarchy $insertbone $mirrorbone $staticprop";

/// Options that change no timing, event, travel or pose, by how many arguments they need.
const HARMLESS_OPTIONS: [&str; 4] = [
    "ax ay az axr ayr azr lm lq hidden snap post realtime worldspace worldrelative noautoik autoik nocull \
     noanimblock noanimblockstall nostallforward deform local",
    "fadein fadeout node entrynode exitnode entryphase exitphase blendref blendcomp blendcenter \
     motionrollback posecycle blockname ikfixup",
    "transition rtransition animtag ikrule",
    "blend calcblend iklock pivot",
];

/// Options that do change one of those, likewise.
const UNAPPLIED_OPTIONS: [&str; 5] = [
    "xr yr zr lxr lyr lzr autoplay noanimation noanimation_keepduration fudgeloop ignorescale",
    "weightlist addlayer blendlayer startloop align alignto alignbone alignboneto match matchblend rotateto \
     worldspaceblend worldspaceblendloop counterrotate derivative compress appendanim rootdriver bonedriver \
     forceboneposrot maxframes",
    "fixuploop localhierarchy",
    "angles",
    "counterrotateto",
];

/// Those that may have more arguments than they need, up to the next option or the end of the line.
const OPEN_ENDED: &str = "ikrule ikfixup blendlayer align alignto alignbone alignboneto matchblend \
    worldspaceblendloop localhierarchy bonedriver forceboneposrot";

/// The compilers know these options by their first letters alone.
const ABBREVIATIONS: [(&str, &str); 6] = [
    ("loop", "loop"),
    ("frame", "frame"),
    ("blend", "blend"),
    ("node", "node"),
    ("tran", "transition"),
    ("rtra", "rtransition"),
];

pub const AXES: &str = "x y z xr yr zr lx ly lz lxr lyr lzr lm lq";

/// An option that is passed over.
pub struct Skipped {
    pub arguments: usize,
    pub is_open_ended: bool,
    pub is_harmless: bool,
}

pub fn is_source_command(command: &str) -> bool {
    among(SOURCE_COMMANDS, command)
}

pub fn is_command(command: &str) -> bool {
    among(GOLDSRC_COMMANDS, command) || is_source_command(command)
}

pub fn skipped(option: &str) -> Option<Skipped> {
    let find = |lists: &[&str]| lists.iter().position(|list| among(list, option));
    let harmless = find(&HARMLESS_OPTIONS);
    Some(Skipped {
        arguments: harmless.or_else(|| find(&UNAPPLIED_OPTIONS))?,
        is_open_ended: among(OPEN_ENDED, option),
        is_harmless: harmless.is_some(),
    })
}

/// `loop` for `looping`.
pub fn abbreviated(word: &str) -> Option<&'static str> {
    ABBREVIATIONS.iter().find(|(start, _)| word.starts_with(start)).map(|&(_, option)| option)
}
