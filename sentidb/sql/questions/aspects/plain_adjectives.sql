-- One row is an adjective that means the same in any domain. Ratings misjudge some of these ("good location,
-- but ..." opens many bad reviews, and "front desk" is no complaint), and an unrated corpus has nothing else.
create or replace view sentidb_store.plain_adjectives as
select language, lemma, opinion
from (
    values
        ('en', 1, 'amazing attentive awesome beautiful brilliant charming clean comfortable comfy convenient courteous
            decent delicious efficient excellent exceptional fabulous fantastic fine free fresh friendly good gorgeous
            great helpful ideal impressive lovely nice outstanding perfect pleasant polite positive reasonable
            reliable spacious spotless stunning sturdy superb tasty terrific wonderful worth'),
        ('en', -1, 'annoying awful bad bland boring broken cramped defective dirty disappointed disappointing
            disgusting dreadful expensive faulty filthy flimsy horrible inconvenient lousy mediocre nasty negative
            noisy overpriced poor pricey pricy rude shabby slow smelly stale terrible ugly uncomfortable unfriendly
            unhelpful unpleasant unreliable useless weak worn'),
        ('en', 0, 'able actual additional american asian available bottom british certain chinese continental daily
            different double due dutch early english enough entire european extra few final first following fourth
            french front full further future german indian italian japanese last late least less local main many
            mexican more most much multiple new next non numerous ok okay only original other own particular past
            personal possible previous real recent right same second several similar single sized smoking spanish such
            sure third top total various whole'),
        ('de', 1, 'angenehm aufmerksam ausgezeichnet bequem empfehlenswert fantastisch fesselnd freundlich frisch
            gelungen gemütlich genial geräumig großartig gut herrlich hervorragend hilfsbereit hübsch interessant
            klasse köstlich lecker nett perfekt positiv prima sauber schön spannend super sympathisch toll traumhaft
            wunderbar wunderschön wundervoll zuverlässig zuvorkommend'),
        ('de', -1, 'defekt dreckig enttäuschend enttäuscht fad furchtbar grauenhaft hässlich kaputt katastrophal
            langweilig mangelhaft mies miserabel negativ nervig schlecht schlimm schmutzig schrecklich schwach teuer
            unbequem unbrauchbar unfreundlich unglaubwürdig unhöflich unzuverlässig ärgerlich überteuert'),
        ('de', 0, 'absolut amerikanisch ander anderer anscheinend bestimmt bisherig damalig definitiv derartig deutsch
            dritter eigen eigentlich einzeln einzig englisch erst erster ganz gemeinsam gesamt gleich gleichzeitig
            grundsätzlich inhaltlich jeweilig komplett letzter maximal natürlich neu normal nächster offenbar
            offensichtlich ok okay relativ restlich ständig total verschieden völlig weit weiterer wesentlich wirklich
            ziemlich zweiter')
) as lists (language, opinion, lemmas),
    regexp_split_to_table(lemmas, '\s+') as lemma;
