-- One row is an adjective that means the same in any domain. Ratings misjudge some of these ("good location,
-- but ..." opens many bad reviews, and "front desk" is no complaint), and an unrated corpus has nothing else.
create or replace view sentidb_store.plain_adjectives as
select language, lemma, opinion
from (
    values
        ('en', 1, 'amazing attentive awesome beautiful brilliant charming clean comfortable comfy convenient courteous
            decent delicious efficient enjoyable excellent exceptional fabulous fantastic fine free fresh friendly fun
            good gorgeous great helpful ideal immaculate impressive lovely nice outstanding perfect pleasant polite
            positive pretty reasonable relaxing reliable spacious spotless stunning sturdy superb tasty terrific
            welcoming wonderful worth'),
        ('en', -1, 'annoying awful bad bland boring broken cramped defective dingy dirty disappointed disappointing
            disgusting dreadful expensive faulty filthy flimsy gross horrible inconvenient inedible lousy mediocre
            nasty negative noisy outdated overpriced poor pricey pricy rude shabby slow smelly stale terrible ugly
            unacceptable uncomfortable unfriendly unhelpful unpleasant unprofessional unreliable useless weak worn'),
        ('en', 0, 'able actual additional american asian available bottom british canadian certain chinese continental
            daily different dominican double down due dutch early english enough entire european extra female few
            final first following former fourth french front full further future german greek indian irish italian
            japanese last late least less likely local main male many mexican more most much multiple new next nicer
            non numerous ok okay only original other own particular past personal picky plus possible potential pre
            previous real recent right same second several similar single sized smoking spanish such sure thai third
            top total twin usual various whole'),
        ('de', 1, 'angenehm aufmerksam ausgezeichnet bequem empfehlenswert fantastisch fesselnd freundlich frisch
            gelungen gemütlich genial geräumig großartig gut herrlich hervorragend hilfsbereit hochwertig hübsch ideal
            interessant klasse köstlich lecker lesenswert nett perfekt positiv praktisch prima robust sauber schön
            spannend super sympathisch toll top traumhaft unterhaltsam wunderbar wunderschön wundervoll zuverlässig
            zuvorkommend'),
        ('de', -1, 'defekt dreckig enttäuschend enttäuscht fad furchtbar grauenhaft hässlich kaputt katastrophal
            langatmig langweilig mangelhaft mies minderwertig miserabel negativ nervig schlecht schlimm schmutzig
            schrecklich schwach teuer unbequem unbrauchbar undicht unfreundlich ungeeignet ungenießbar unglaubwürdig
            unhöflich unzuverlässig ärgerlich überteuert'),
        ('de', 0, 'absolut amerikanisch ander anderer anscheinend anschließend bestimmt bisherig damalig definitiv
            derartig deutsch dritt dritter eigen eigentlich einzeln einzig englisch erst erster ganz gemeinsam gesamt
            gleich gleichzeitig grundsätzlich inhaltlich jeweilig komplett letzt letzter maximal natürlich neu normal
            nächst nächster offenbar offensichtlich ok okay optisch relativ restlich ständig tatsächlich total täglich
            unbedingt verschieden vorherig völlig weit weiterer wesentlich wirklich ziemlich zweit zweiter')
) as lists (language, opinion, lemmas),
    regexp_split_to_table(lemmas, '\s+') as lemma;
