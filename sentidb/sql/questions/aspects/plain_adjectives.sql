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
        ('en', -1, 'annoying awful bad bland boring broken cramped defective dirty disappointing disgusting dreadful
            expensive faulty filthy flimsy horrible lousy mediocre nasty negative noisy overpriced poor rude shabby
            slow smelly stale terrible ugly uncomfortable unfriendly unhelpful unpleasant unreliable useless weak
            worn'),
        ('en', 0, 'able actual additional american asian available british certain chinese continental daily different
            double due dutch early english entire european few final first following fourth french front full further
            german indian italian japanese last late least less local main many mexican more most much multiple new
            next non numerous ok okay only original other own particular past personal possible previous real recent
            same second several similar single sized smoking spanish such sure third top total various whole'),
        ('de', 1, 'angenehm aufmerksam ausgezeichnet bequem empfehlenswert fantastisch fesselnd freundlich frisch
            gelungen gemütlich genial geräumig großartig gut herrlich hervorragend hilfsbereit hübsch interessant klasse
            köstlich lecker nett perfekt positiv prima sauber schön spannend super sympathisch toll traumhaft
            wunderbar wunderschön zuverlässig zuvorkommend'),
        ('de', -1, 'defekt dreckig enttäuschend fad furchtbar grauenhaft hässlich kaputt katastrophal langweilig
            mangelhaft mies miserabel negativ nervig schlecht schmutzig schrecklich schwach teuer unbequem unbrauchbar
            unfreundlich unglaubwürdig unhöflich unzuverlässig ärgerlich überteuert'),
        ('de', 0, 'amerikanisch ander anderer bestimmt bisherig deutsch dritter eigen eigentlich einzeln einzig
            englisch erst erster ganz gesamt gleich jeweilig letzter natürlich neu nächster ok okay restlich
            verschieden weit weiterer wirklich zweiter
            anscheinend damalig definitiv gemeinsam gleichzeitig inhaltlich normal ständig total')
) as lists (language, opinion, lemmas),
    regexp_split_to_table(lemmas, '\s+') as lemma;
