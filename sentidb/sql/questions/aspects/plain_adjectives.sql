-- One row is an adjective that means the same in any domain. Ratings misjudge some of these ("good location,
-- but ..." opens many bad reviews, and "front desk" is no complaint), and an unrated corpus has nothing else.
create or replace view sentidb_store.plain_adjectives as
select language, lemma, opinion
from (
    values
        ('en', 1, 'amazing attentive awesome beautiful brilliant charming clean comfortable comfy convenient courteous
            decent delicious efficient excellent exceptional fabulous fantastic fine fresh friendly good gorgeous great
            helpful ideal impressive lovely nice outstanding perfect pleasant polite reasonable reliable spacious
            spotless stunning sturdy superb tasty terrific wonderful'),
        ('en', -1, 'annoying awful bad bland boring broken cramped defective dirty disappointing disgusting dreadful
            expensive faulty filthy flimsy horrible lousy mediocre nasty noisy overpriced poor rude shabby slow smelly
            stale terrible ugly uncomfortable unfriendly unhelpful unpleasant unreliable useless weak worn'),
        ('en', 0, 'able actual additional american asian available british certain chinese daily different double due
            dutch english entire european few final first following fourth french front further german indian italian
            japanese last least less local main many mexican more most much next only original other own particular
            past personal possible previous recent same second several single spanish such sure third total various
            whole'),
        ('de', 1, 'angenehm aufmerksam ausgezeichnet bequem empfehlenswert fantastisch fesselnd freundlich frisch
            gelungen gemütlich genial geräumig großartig gut herrlich hervorragend hilfsbereit interessant klasse
            köstlich lecker nett perfekt prima sauber schön spannend super sympathisch toll traumhaft wunderbar
            wunderschön zuverlässig zuvorkommend'),
        ('de', -1, 'ärgerlich defekt dreckig enttäuschend fad furchtbar grauenhaft hässlich kaputt katastrophal
            langweilig mangelhaft mies miserabel nervig schlecht schmutzig schrecklich schwach teuer überteuert
            unbequem unbrauchbar unfreundlich unglaubwürdig unhöflich unzuverlässig'),
        ('de', 0, 'amerikanisch ander anderer bestimmt bisherig deutsch dritter eigen eigentlich einzeln einzig englisch
            erst erster ganz gesamt gleich jeweilig letzter nächster natürlich restlich verschieden weit weiterer
            wirklich zweiter')
) as lists (language, opinion, lemmas),
    regexp_split_to_table(lemmas, '\s+') as lemma;
