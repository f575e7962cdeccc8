//! Makers find a unit in the editor by the game's default name for it.

pub const COUNT: usize = 228;

/// The names are in id order, from 0. Unused doodads and markers that share a name are told apart
/// by their id.
const NAMES: &str = "\
Terran Marine|Terran Ghost|Terran Vulture|Terran Goliath|Goliath Turret|Siege Tank (Tank Mode)|\
Tank Turret (Tank Mode)|Terran SCV|Terran Wraith|Terran Science Vessel|Gui Montag|Terran Dropship|\
Terran Battlecruiser|Spider Mine|Nuclear Missile|Terran Civilian|Sarah Kerrigan|Alan Schezar|\
Alan Turret|Jim Raynor (Vulture)|Jim Raynor (Marine)|Tom Kazansky|Magellan|\
Edmund Duke (Tank Mode)|Duke Turret (Tank Mode)|Edmund Duke (Siege Mode)|Duke Turret (Siege Mode)|\
Arcturus Mengsk|Hyperion|Norad II|Siege Tank (Siege Mode)|Tank Turret (Siege Mode)|Terran Firebat|\
Scanner Sweep|Terran Medic|Zerg Larva|Zerg Egg|Zerg Zergling|Zerg Hydralisk|Zerg Ultralisk|\
Zerg Broodling|Zerg Drone|Zerg Overlord|Zerg Mutalisk|Zerg Guardian|Zerg Queen|Zerg Defiler|\
Zerg Scourge|Torrasque|Matriarch|Infested Terran|Infested Kerrigan|Unclean One|Hunter Killer|\
Devouring One|Kukulza (Mutalisk)|Kukulza (Guardian)|Yggdrasill|Terran Valkyrie|Cocoon|\
Protoss Corsair|Protoss Dark Templar|Zerg Devourer|Protoss Dark Archon|Protoss Probe|\
Protoss Zealot|Protoss Dragoon|Protoss High Templar|Protoss Archon|Protoss Shuttle|Protoss Scout|\
Protoss Arbiter|Protoss Carrier|Protoss Interceptor|Dark Templar (Hero)|Zeratul|Tassadar/Zeratul|\
Fenix (Zealot)|Fenix (Dragoon)|Tassadar|Mojo|Warbringer|Gantrithor|Protoss Reaver|\
Protoss Observer|Protoss Scarab|Danimoth|Aldaris|Artanis|Rhynadon|Bengalaas|Cargo Ship|\
Mercenary Gunship|Scantid|Kakaru|Ragnasaur|Ursadon|Lurker Egg|Raszagal|Samir Duran|Alexei Stukov|\
Map Revealer|Gerard DuGalle|Zerg Lurker|Infested Duran|Disruption Web|Terran Command Center|\
Terran Comsat Station|Terran Nuclear Silo|Terran Supply Depot|Terran Refinery|Terran Barracks|\
Terran Academy|Terran Factory|Terran Starport|Terran Control Tower|Terran Science Facility|\
Terran Covert Ops|Terran Physics Lab|Starbase|Terran Machine Shop|Repair Bay|\
Terran Engineering Bay|Terran Armory|Terran Missile Turret|Terran Bunker|Norad II (Crashed)|\
Ion Cannon|Uraj Crystal|Khalis Crystal|Infested Command Center|Zerg Hatchery|Zerg Lair|Zerg Hive|\
Zerg Nydus Canal|Zerg Hydralisk Den|Zerg Defiler Mound|Zerg Greater Spire|Zerg Queen's Nest|\
Zerg Evolution Chamber|Zerg Ultralisk Cavern|Zerg Spire|Zerg Spawning Pool|Zerg Creep Colony|\
Zerg Spore Colony|Unused Zerg Building|Zerg Sunken Colony|Zerg Overmind (With Shell)|\
Zerg Overmind|Zerg Extractor|Mature Chrysalis|Zerg Cerebrate|Zerg Cerebrate Daggoth|\
Unused Zerg Building|Protoss Nexus|Protoss Robotics Facility|Protoss Pylon|Protoss Assimilator|\
Unused Protoss Building|Protoss Observatory|Protoss Gateway|Unused Protoss Building|\
Protoss Photon Cannon|Protoss Citadel of Adun|Protoss Cybernetics Core|Protoss Templar Archives|\
Protoss Forge|Protoss Stargate|Stasis Cell/Prison|Protoss Fleet Beacon|Protoss Arbiter Tribunal|\
Protoss Robotics Support Bay|Protoss Shield Battery|Khaydarin Crystal Formation|Protoss Temple|\
Xel'Naga Temple|Mineral Field (Type 1)|Mineral Field (Type 2)|Mineral Field (Type 3)|Cave|Cave-in|\
Cantina|Mining Platform|Independent Command Center|Independent Starport|Independent Jump Gate|\
Ruins|Khaydarin Crystal Formation (Unused)|Vespene Geyser|Warp Gate|Psi Disrupter|Zerg Marker|\
Terran Marker|Protoss Marker|Zerg Beacon|Terran Beacon|Protoss Beacon|Zerg Flag Beacon|\
Terran Flag Beacon|Protoss Flag Beacon|Power Generator|Overmind Cocoon|Dark Swarm|\
Floor Missile Trap|Floor Hatch|Left Upper Level Door|Right Upper Level Door|Left Pit Door|\
Right Pit Door|Floor Gun Trap|Left Wall Missile Trap|Left Wall Flame Trap|Right Wall Missile Trap|\
Right Wall Flame Trap|Start Location|Flag|Young Chrysalis|Psi Emitter|Data Disc|Khaydarin Crystal|\
Mineral Cluster Type 1|Mineral Cluster Type 2|Protoss Vespene Gas Orb Type 1|\
Protoss Vespene Gas Orb Type 2|Zerg Vespene Gas Sac Type 1|Zerg Vespene Gas Sac Type 2|\
Terran Vespene Gas Tank Type 1|Terran Vespene Gas Tank Type 2";

pub fn name(id: u32) -> &'static str {
    NAMES.split('|').nth(id as usize).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stand_at_their_ids() {
        assert_eq!([0, 37, 65].map(name), ["Terran Marine", "Zerg Zergling", "Protoss Zealot"]);
        assert_eq!([106, 131].map(name), ["Terran Command Center", "Zerg Hatchery"]);
        assert_eq!([154, 188].map(name), ["Protoss Nexus", "Vespene Geyser"]);
        assert_eq!(
            [214, 227, 228].map(name),
            ["Start Location", "Terran Vespene Gas Tank Type 2", ""]
        );
    }
}
